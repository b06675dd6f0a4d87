#pragma once

#include "settings/settings.hpp"
#include "voxel/space.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace terrane {

struct BrushInput;
struct Channels;
struct Relief;
struct ReliefInput;
struct ResolvedStroke;
struct LandStroke;
class LandReader;
class TileEditor;

/// Declares how a brush works out its heights in the host, from an image or from the land beneath it.
struct ReliefType {
    /// Says what the result at one place depends on: no land, the land there, or all the land under the stroke.
    enum class Reads : std::uint8_t { Nothing, Place, Whole };

    Reads reads;
    void (*compute)(const ReliefInput&, Relief&);
    /// Runs once for the whole stroke. With `Reads::Whole` it is given the land beneath, and otherwise the generator's.
    ResolvedStroke (*resolve)(const LandStroke&, LandReader&) = nullptr;
    /// Changes a tile after its generator.
    void (*finish)(const LandStroke&, const ResolvedStroke&, TileEditor&) = nullptr;
};

/// Declares one kind of landscape brush. Its stored form, its validation, its command and its buttons all follow from
/// this.
struct BrushType {
    /// Says what `LandBrush::amount` means: metres to raise by, the y to level to, or a share from -1 to 1.
    enum class Amount : std::uint8_t { None, Metres, Level, Share };
    /// Says what `LandStroke::paint` names.
    enum class Paint : std::uint8_t { None, Biome, Block };
    /// A stroke moves the ground, changes what is on it, or marks where its layer's `painted` holds.
    enum class Effect : std::uint8_t { Shapes, Dresses, Marks };

    /// One way to use the brush in the editor.
    struct Mode {
        /// Names the step in the history.
        const char* label;
        const char *button, *icon;
        /// Completes the status line's "Drag here or on the map:".
        const char* hint;
        int defaultStrength = 100;
    };

    /// Worlds store the id, so a released brush never changes. One that acts differently gets another id.
    const char* id;
    /// Stands for the brush in cache keys and in messages to a helper, so it is never given to another. A new brush
    /// takes the size of `brushTypes` without it.
    std::uint8_t number;
    const char* help;
    Mode mode;
    /// Describes the use with a negative amount.
    std::optional<Mode> opposite{};
    Amount amount = Amount::None;
    const char* amountHelp = "";
    Paint paint = Paint::None;
    Effect effect = Effect::Shapes;
    /// A stroke is one dab of the image in its setting `file`.
    bool isStamp = false;
    /// A stroke is stored as dabs, each with the mean heights of the land around it.
    bool usesHeightGrid = false;
    /// A stroke fades out the earlier strokes of its own layer.
    bool erases = false;
    /// These are the default percentages.
    std::uint8_t falloff = 40, roughness = 30;
    int minRadius = 4, maxRadius = 4096;
    /// Lists the brush's own settings, which a stroke keeps in its options.
    SettingSpecs (*settings)() = [] { return SettingSpecs(); };
    const ReliefType* relief = nullptr;
    void (*apply)(const BrushInput&, Channels& layer);
};

// Each is defined in `brushes/`. The editor shows them in the list's order.
extern const BrushType raiseBrush, flattenBrush, smoothBrush, erodeBrush, eraseBrush, biomeBrush, surfaceBrush,
    treesBrush, markBrush, stampBrush, coastBrush;
inline constexpr std::array brushTypes{&raiseBrush, &flattenBrush, &smoothBrush,  &erodeBrush,
                                       &eraseBrush, &biomeBrush,   &surfaceBrush, &treesBrush,
                                       &markBrush,  &stampBrush,   &coastBrush};

/// A brush with its settings. It is plain bytes, so that it can be hashed and sent to a helper.
struct LandBrush {
    static constexpr int maxRise = HeightRange::highest - HeightRange::lowest;

    std::uint8_t typeNumber = 0;
    /// These are percentages. The falloff is the part of the radius over which the brush fades.
    std::uint8_t strength = 100, falloff = 100, roughness = 0;
    float radius = 4;
    float amount = 0;

    static LandBrush defaultsFor(const BrushType& type) { return {type.number, 100, type.falloff, type.roughness}; }

    const BrushType& type() const;
    bool operator==(const LandBrush&) const = default;
};

} // namespace terrane
