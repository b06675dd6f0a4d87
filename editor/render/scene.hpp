#pragma once

#include "render/camera.hpp"
#include "render/marks.hpp"
#include "stream/focus.hpp"

namespace terrane {

/// What a picture may cost.
struct Effects {
    std::string_view name;
    /// The most that a far cell covers, unless the user says otherwise.
    int cellPixels;
    /// As in Focus.
    double voxelReach;
    /// Along the side of each shadow map; 0 for no shadows.
    int shadowTexels;
    int samples;
    /// Whether one level of detail dissolves into the next.
    bool fades;
};

inline constexpr Effects lowEffects{"low", 12, 96, 0, 1, false};
inline constexpr Effects highEffects{"high", referenceCellPixels, voxelDistance, 2048, 4, true};
inline constexpr std::array effectPresets{lowEffects, Effects{"medium", 6, 192, 1024, 2, true}, highEffects};

/// The numbers are those in overlays.glsl.
enum class Overlay : std::uint8_t { None, Wireframe, Chunks, Levels, Biomes, Light };
inline constexpr auto overlayNames =
    std::to_array<std::string_view>({"none", "wireframe", "chunks", "lod", "biome", "light"});

struct Scene {
    static constexpr double usualHour = 9.5;

    Camera camera;
    double distance = defaultViewDistance;
    /// Replaces the sky, and turns fog off.
    std::optional<Colour> background;
    Marks marks{};
    /// Pixels in a logical pixel.
    double pixelRatio = 1;
    /// The most that a far cell may cover.
    double cellPixels = referenceCellPixels;
    Effects effects = highEffects;
    /// The sun rises at 6 and sets at 18.
    double hour = usualHour;
    Overlay overlay = Overlay::None;
    /// It changes the work, and never the picture.
    bool cullsBuried = true;

    Focus focus(int pictureHeight) const
    {
        return {camera.position, camera.forward(), distance, detailFor(cellPixels, pictureHeight, camera.fieldOfView),
                effects.voxelReach};
    }
};

} // namespace terrane
