#pragma once

#include "export/anvil_parts.hpp"

namespace terrane {

/// Writes the difference between a save's column and the edited one into the save's own chunks. Any thread.
class ChunkMerger {
public:
    /// A chunk that the save lacks gets `dataVersion`.
    ChunkMerger(ExportJob& job, int dataVersion, bool isOverworld);

    struct Column {
        Slice before, now;
    };
    Column columnAt(ColumnPos position) const;
    /// Whether anything differs within the export's box.
    bool touches(const Column& column, const Box& quarter) const;
    /// `stored` is the save's chunk, or empty.
    std::string merged(const Column& column, const Box& quarter, std::string_view stored);

private:
    /// By the cube's cells. Empty if none differs.
    std::vector<bool> differencesIn(const Column& column, glm::ivec3 corner) const;
    bool repaints(const Column& column, const Box& quarter, std::size_t cell) const;
    HeightRange heightOf(const AnvilChunk& chunk) const;
    void repaint(SectionChange& section, const Column& column, const AnvilChunk& chunk, glm::ivec3 corner);
    std::optional<SectionChange> changeOf(const Column& column, const AnvilChunk& chunk, glm::ivec3 corner);
    void addAttachments(ChunkChange& change, const Column& column, const AnvilChunk& chunk, const Box& quarter);

    ExportJob& job_;
    std::shared_ptr<const Generator> untouched_;
    MinecraftTerms terms_;
    std::vector<std::uint8_t> biomes_;
    int dataVersion_;
    bool isOverworld_;
};

} // namespace terrane
