#include "runtime/name_table.hpp"

#include "voxel/collision.hpp"

#include <glm/ext/vector_uint3_sized.hpp>

#include <limits>

namespace terrane {

NameTable::Entry::Entry(Block block, const BlockLook& look)
{
    for (const BlockShape::Part& part : collisionOf(block, look)) {
        const glm::u8vec3 min(part.min);
        const glm::u8vec3 max(part.max);
        boxes.push_back({{min.x, min.y, min.z}, {max.x, max.y, max.z}});
    }
    std::uint32_t flags = 0;
    for (const auto& [flag, holds] : {std::pair(TERRANE_BLOCK_AIR, block.isAir()),
                                      {TERRANE_BLOCK_SOLID, !boxes.empty()},
                                      {TERRANE_BLOCK_OPAQUE, look.form == Form::Opaque},
                                      {TERRANE_BLOCK_WATER, look.holdsWater()},
                                      {TERRANE_BLOCK_LAVA, isLava(block)},
                                      {TERRANE_BLOCK_TINTED, look.tinted}})
        flags |= holds ? flag : 0;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): A state is a whole string.
    const char* state = block.state().data();
    info = {sizeof(info), flags, state, look.colour, look.emission, static_cast<std::uint32_t>(boxes.size()),
            boxes.data()};
}

NameTable::NameTable()
{
    idsOf(std::array{Block()}, {});
}

std::vector<TerraneBlockId> NameTable::idsOf(std::span<const Block> palette, const BlockLooks& looks)
{
    std::vector<TerraneBlockId> ids;
    ids.reserve(palette.size());
    for (const Block entry : palette) {
        const Block block = entry == Block::unwritten() ? Block() : entry;
        const BlockLook look = looks.of(block);
        const std::tuple key(block, look.form, look.colour, look.emission, look.tinted);
        const std::scoped_lock lock(mutex_);
        auto known = ids_.find(key);
        if (known == ids_.end()) {
            if (entries_.size() > std::numeric_limits<TerraneBlockId>::max())
                throwError(ErrorCode::TooLarge, "the world has more than 65,536 block states");
            entries_.emplace_back(block, look);
            known = ids_.emplace(key, static_cast<TerraneBlockId>(entries_.size() - 1)).first;
        }
        ids.push_back(known->second);
    }
    return ids;
}

const TerraneBlockInfo* NameTable::infoOf(TerraneBlockId id) const
{
    const std::scoped_lock lock(mutex_);
    return id < entries_.size() ? &entries_[id].info : nullptr;
}

const char* NameTable::keep(std::string_view text)
{
    const std::scoped_lock lock(mutex_);
    const auto known = texts_.find(text);
    return (known == texts_.end() ? texts_.emplace(text).first : known)->c_str();
}

} // namespace terrane
