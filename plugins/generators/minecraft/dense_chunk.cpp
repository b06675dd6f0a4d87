#include "dense_chunk.hpp"

#include <ranges>

namespace minecraft {

using namespace terrane;

DenseChunk::DenseChunk(const AnvilChunk& chunk, ChunkReader& reader)
{
    constexpr int layer = cubeSide * cubeSide;
    std::vector<std::size_t> filled;
    for (std::size_t section = 0; section < chunk.sections.size(); ++section)
        if (reader.cube(chunk, section).palette != std::vector{sdk::air})
            filled.push_back(section);
    if (filled.empty())
        return;
    bottom_ = cubeSide * chunk.sections[filled.front()].y;
    height_ = static_cast<std::size_t>(cubeSide * (chunk.sections[filled.back()].y + 1) - bottom_);
    blocks_.resize(layer * height_);
    for (const std::size_t section : filled) {
        const Cube& cube = reader.cube(chunk, section);
        const auto start = static_cast<std::size_t>(cubeSide * chunk.sections[section].y - bottom_);
        for (int column = 0; column < layer; ++column)
            for (int y = 0; y < cubeSide; ++y)
                blocks_[column * height_ + start + y] = cube.palette[cube.indexAt(column + layer * y)];
    }
}

DenseChunk DenseChunk::read(ChunkPlace place, ChunkReader& reader)
{
    return attempt([&] {
               const std::optional<AnvilChunk> chunk = reader.open(place);
               return chunk ? DenseChunk(*chunk, reader) : DenseChunk();
           })
        .value_or(DenseChunk());
}

sdk::Block DenseChunk::at(glm::ivec3 local) const
{
    const auto level = static_cast<std::size_t>(local.y - bottom_);
    return level < height_ ? pillar(local.x, local.z)[level] : sdk::air;
}

void DenseChunk::join(ChunkPlace place, ChunkReader& reader)
{
    std::map<ChunkPlace, DenseChunk> others;
    const DenseChunk unjoined = *this;
    glm::ivec3 voxel{};
    const auto blockAt = [&](glm::ivec3 offset) {
        const glm::ivec3 other = voxel + offset;
        const ChunkPlace holder{place.x + (other.x >> 4), place.z + (other.z >> 4)};
        if (holder == place)
            return offset == directionSteps[upward] ? at(other) : unjoined.at(other);
        if (!others.contains(holder))
            others[holder] = read(holder, reader);
        return others[holder].at({other.x & 15, other.y, other.z & 15});
    };
    const JoinSurroundings around{
        [&](glm::ivec3 offset) -> const ResolvedState& { return reader.factsOf(blockAt(offset)); },
        [](glm::ivec3) { return true; }, [](glm::ivec3) { return false; }};
    // It goes downward, since a wall depends on the joined state of what stands on it.
    for (std::size_t cell = blocks_.size(); cell-- > 0;) {
        const ResolvedState& facts = reader.factsOf(blocks_[cell]);
        if (facts.kind == ResolvedState::JoinKind::None)
            continue;
        const auto column = static_cast<int>(cell / height_);
        voxel = {column % cubeSide, bottom_ + static_cast<int>(cell % height_), column / cubeSide};
        blocks_[cell] = reader.numberOf(Joins::of(around).appliedTo(facts));
    }
}

} // namespace minecraft
