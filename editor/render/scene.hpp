#pragma once

#include "generate/field_view.hpp"
#include "landscape/section_line.hpp"
#include "render/camera.hpp"
#include "render/marks.hpp"
#include "stream/focus.hpp"

namespace terrane {

/// Trades picture quality against cost.
struct Effects {
    std::string_view name;
    /// A far cell covers at most this many pixels, unless the user overrides it.
    int cellPixels;
    /// The far view takes over at this distance.
    double voxelReach;
    /// Each shadow map is this many texels wide; 0 turns off shadows, the shade of valleys, mist and mirrored land.
    int shadowTexels;
    int samples;
    /// Says whether one level of detail dissolves into the next.
    bool fades;
    /// Plants have sunk away where a pixel is this many metres wide.
    double plantsSinkAt = 0.3;
};

inline constexpr Effects lowEffects{"low", 16, 64, 0, 1, false, 0.11};
inline constexpr Effects highEffects{"high", referenceCellPixels, voxelDistance, 2048, 4, true};
inline constexpr std::array effectPresets{lowEffects, Effects{"medium", 6, 192, 1024, 2, true}, highEffects};

/// overlays.glsl uses the same numbers.
enum class Overlay : std::uint8_t { None, Wireframe, Chunks, Levels, Biomes, Light };
inline constexpr auto overlayNames =
    std::to_array<std::string_view>({"none", "wireframe", "chunks", "lod", "biome", "light"});

/// Places a target in a picture of another size.
struct Framing {
    glm::ivec2 size;
    /// The target shows the part that starts at this pixel, and its water mirrors the last whole view that was drawn.
    /// Without a corner, the whole picture is squeezed into the target.
    std::optional<glm::ivec2> corner{};
};

struct Scene {
    static constexpr double defaultHour = 9.5;

    Camera camera;
    double distance = defaultViewDistance;
    /// Replaces the sky, and turns fog off.
    std::optional<Colour> background;
    Marks marks{};
    /// A logical pixel is this many pixels wide.
    double pixelRatio = 1;
    /// A far cell covers at most this many pixels.
    double cellPixels = referenceCellPixels;
    Effects effects = highEffects;
    /// The sun rises at 6 and sets at 18.
    double hour = defaultHour;
    Overlay overlay = Overlay::None;
    /// Culling changes only the work, never the picture.
    bool cullsHidden = true;
    /// It is draped on the land.
    std::optional<FieldView> field{};
    /// The land in front of it is hidden.
    std::optional<SectionLine> cut{};
    /// They are null for the built-in ones.
    std::shared_ptr<const BlockModels> models{};
    /// Without it, the target is the picture.
    std::optional<Framing> framing{};

    Framing framingOf(glm::ivec2 target) const { return framing.value_or(Framing{target}); }

    Focus focus(int pictureHeight) const
    {
        return {camera.position, camera.forward(), distance, detailFor(cellPixels, pictureHeight, camera.fieldOfView),
                effects.voxelReach};
    }
};

} // namespace terrane
