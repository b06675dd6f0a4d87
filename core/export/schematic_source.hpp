#pragma once

#include "export/minecraft_terms.hpp"
#include "export/strip.hpp"

namespace terrane {

/// What Minecraft's kinds of schematic have in common: one data version, one palette, and lists of attachments. Making
/// it reads the box once, and sets the job's release.
class SchematicSource {
public:
    explicit SchematicSource(ExportJob& job);

    int dataVersion() const { return dataVersion_; }
    /// Air is the first, and the rest are sorted.
    std::span<const StateText* const> palette() const { return palette_; }

    /// Reads the box again from north to south. Each strip is numbered by the palette, and its attachments are listed.
    void forEachStrip(const std::function<void(const Strip&, int row, const JobControl&)>& visit);

    /// Their places count from the box's lowest corner.
    std::vector<MinecraftTerms::Placed> blockEntities, entities;

private:
    ExportJob& job_;
    MinecraftTerms terms_;
    int dataVersion_ = 0;
    std::vector<const StateText*> palette_;
    /// By a block and the data version that it is named for.
    std::map<std::pair<Block, int>, std::uint32_t> numbers_;
};

} // namespace terrane
