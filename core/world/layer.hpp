#pragma once

#include "generate/settings.hpp"
#include "landscape/ids.hpp"

#include <array>

namespace terrane {

/// Declares one kind of layer. Its stored form, its messages, its button and the commands for its settings follow
/// from this.
struct LayerKind {
    /// Says what is stored for the layer beside its settings.
    enum class Storage : std::uint8_t { Chunks, Strokes };

    /// Worlds store the id, and commands print it.
    std::string_view id;
    /// Messages read "a voxel layer", with the adjective, and "it holds blocks", with the contents.
    std::string_view adjective, contents;
    std::string_view defaultName;
    const char *icon, *addIcon, *addHelp;
    Storage storage;
    std::vector<SettingSpec> (*settings)() = [] { return std::vector<SettingSpec>(); };

    Settings defaults() const;
};

// Each is defined in `layer_kinds/`.
extern const LayerKind voxelLayers, landscapeLayers;
inline constexpr std::array layerKinds{&voxelLayers, &landscapeLayers};

struct Layer {
    LayerId id;
    std::string name;
    bool visible = true;
    const LayerKind* kind = &voxelLayers;
    /// Has a value for each of the kind's settings.
    Settings settings = kind->defaults();

    bool operator==(const Layer&) const = default;
    bool storesChunks() const { return kind->storage == LayerKind::Storage::Chunks; }
    bool storesStrokes() const { return kind->storage == LayerKind::Storage::Strokes; }
    /// Returns how strongly the layer acts, in percent.
    int strength() const;
};

/// Layers are listed from the bottom up.
using Layers = std::vector<Layer>;

} // namespace terrane
