#pragma once

#include "landscape/ids.hpp"
#include "settings/asset.hpp"
#include "settings/settings.hpp"

#include <array>
#include <memory>

namespace terrane {

struct CourseKind;
class Finish;
class Options;

/// Declares one kind of layer. Its stored form, its messages, its form and the options of its commands follow from
/// this.
struct LayerKind {
    /// Worlds store the id, and commands print it.
    std::string_view id;
    /// Messages read "a voxel layer", with the adjective, and "it holds blocks", with the contents.
    std::string_view adjective, contents;
    std::string_view defaultName;
    const char *icon, *addHelp;
    SettingSpecs (*settings)() = [] { return SettingSpecs(); };
    /// Makes the layer's effect on a tile, from its loaded options. It is null for a layer that only holds things.
    std::shared_ptr<const Finish> (*makeFinish)(std::shared_ptr<const Options>, LayerId) = nullptr;
};

// Each is defined in `layer_kinds/`. They act on the land in the list's order, whatever the order of their layers.
extern const LayerKind landscapeLayers, waterLayers, coverLayers, pathLayers, scatterLayers, voxelLayers;
inline constexpr std::array layerKinds{&landscapeLayers, &waterLayers,   &coverLayers,
                                       &pathLayers,      &scatterLayers, &voxelLayers};

/// Returns the kind of layer that holds a kind of course.
const LayerKind& layerKindOf(const CourseKind& kind);

struct Layer {
    LayerId id;
    std::string name;
    bool visible = true;
    const LayerKind* kind = &voxelLayers;
    /// Has a value for each of the kind's settings.
    Settings settings = defaultsOf(kind->settings());
    Assets assets{};

    bool operator==(const Layer&) const = default;
    /// Every layer can also store features.
    bool storesChunks() const { return kind == &voxelLayers; }
    /// Returns how strongly the layer acts, in percent.
    int strength() const;
    bool hasMask() const;
    /// Returns whether its own mask depends on where it is painted.
    bool readsPaint() const;
};

/// Layers are listed from the bottom up.
using Layers = std::vector<Layer>;

} // namespace terrane
