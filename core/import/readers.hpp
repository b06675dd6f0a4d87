#pragma once

#include "import/model_builder.hpp"

#include <array>
#include <filesystem>

namespace terrane {

struct ImportFile {
    std::filesystem::path path{};
    /// Holds the file's first 8 KiB.
    std::string start{};
    /// The tag is missing unless the file is NBT.
    nbt::Tag root{};
};

struct ImportFormat {
    /// The extension includes its dot. It is only for display: content decides the format.
    std::string_view extension;
    bool (*recognises)(const ImportFile&);
    /// Throws on a bad file.
    void (*read)(const ImportFile&, ModelBuilder&);
};

extern const ImportFormat litematicImport, mcEditImport, spongeImport, structureImport, textStructureImport, mtsImport,
    voxImport, regionImport;
/// The first format that recognises a file reads it. Each is declared above, and defined in its own file.
inline constexpr std::array importFormats{&litematicImport,     &mcEditImport, &spongeImport, &structureImport,
                                          &textStructureImport, &mtsImport,    &voxImport,    &regionImport};

/// Reads and validates the Width, Height and Length of a Sponge or MCEdit schematic.
glm::ivec3 schematicSize(nbt::Tag root);
std::optional<glm::dvec3> positionIn(nbt::Tag triple);

} // namespace terrane
