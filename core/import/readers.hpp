// Each reads one format, and aborts on a bad file. model.cpp tells which to call.
#pragma once

#include "import/model_builder.hpp"

namespace terrane {

void readSponge(nbt::Tag root, ModelBuilder& model);
void readLitematic(nbt::Tag root, ModelBuilder& model);
void readStructure(nbt::Tag root, ModelBuilder& model);
void readMcEdit(nbt::Tag root, ModelBuilder& model);
void readMts(std::string_view bytes, ModelBuilder& model);
void readVox(std::string_view bytes, ModelBuilder& model);
void readRegion(const std::filesystem::path& file, ModelBuilder& model);

/// From the Width, Height and Length of a Sponge or MCEdit schematic.
glm::ivec3 schematicSize(nbt::Tag root);
std::optional<glm::dvec3> placeIn(nbt::Tag triple);

} // namespace terrane
