#pragma once

#include "import/model_builder.hpp"

#include <array>
#include <filesystem>

namespace terrane {

struct ImportFile {
    std::filesystem::path path{};
    /// Its first 8 KiB.
    std::string start{};
    /// Missing unless it is NBT.
    nbt::Tag root{};
};

struct ImportFormat {
    /// With its dot. It is only shown: the content decides.
    std::string_view extension;
    bool (*recognises)(const ImportFile&);
    /// Aborts on a bad file.
    void (*read)(const ImportFile&, ModelBuilder&);
};

extern const ImportFormat litematicImport, mcEditImport, spongeImport, structureImport, textStructureImport, mtsImport, voxImport, regionImport;
/// The first format that recognises a file reads it. Each is declared above, and defined in its own file.
inline constexpr std::array importFormats{&litematicImport, &mcEditImport, &spongeImport, &structureImport, &textStructureImport, &mtsImport, &voxImport, &regionImport};

/// From the Width, Height and Length of a Sponge or MCEdit schematic.
glm::ivec3 schematicSize(nbt::Tag root);
std::optional<glm::dvec3> placeIn(nbt::Tag triple);

} // namespace terrane
