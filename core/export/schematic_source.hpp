#pragma once

#include "export/minecraft_converter.hpp"
#include "export/strip.hpp"

namespace terrane {

/// Supplies what Minecraft's schematic formats share: a data version, a palette and attachments. The constructor reads
/// the box once, and sets the job's release.
class SchematicSource {
public:
    explicit SchematicSource(ExportJob& job);

    int dataVersion() const { return dataVersion_; }
    /// Air comes first, and the other states are sorted.
    std::span<const StateText* const> palette() const { return palette_; }

    /// Reads the box again from north to south. Each strip is numbered by the palette, and its attachments are listed.
    void forEachStrip(const std::function<void(const Strip&, int row, const JobControl&)>& visit);

    /// Positions are relative to the box's lowest corner.
    std::vector<MinecraftConverter::Placed> blockEntities, entities;

private:
    ExportJob& job_;
    MinecraftConverter converter_;
    int dataVersion_ = 0;
    std::vector<const StateText*> palette_;
    /// Maps a block and its data version to a palette index.
    std::map<std::pair<Block, int>, std::uint32_t> numbers_;
};

} // namespace terrane
