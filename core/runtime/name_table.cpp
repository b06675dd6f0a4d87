#include "runtime/name_table.hpp"

#include <limits>

namespace terrane {
namespace {

TerraneBlockInfo describeBlock(Block block, const BlockLook& look)
{
    std::uint32_t flags = 0;
    for (const auto& [flag, holds] : {std::pair(TERRANE_BLOCK_AIR, block.isAir()),
                                      {TERRANE_BLOCK_SOLID, look.hasBulk() && look.form != Form::Water},
                                      {TERRANE_BLOCK_OPAQUE, look.form == Form::Opaque},
                                      {TERRANE_BLOCK_WATER, look.holdsWater()},
                                      {TERRANE_BLOCK_TINTED, look.tinted}})
        flags |= holds ? flag : 0;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): A state is a whole string.
    return {sizeof(TerraneBlockInfo), flags, block.state().data(), look.colour, look.emission};
}

} // namespace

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
        const TerraneBlockInfo info = describeBlock(block, looks.of(block));
        const std::tuple key(block, info.flags, info.colour, info.emission);
        const std::scoped_lock lock(mutex_);
        auto known = ids_.find(key);
        if (known == ids_.end()) {
            if (infos_.size() > std::numeric_limits<TerraneBlockId>::max())
                throwError(ErrorCode::TooLarge, "the world has more than 65,536 block states");
            infos_.push_back(info);
            known = ids_.emplace(key, static_cast<TerraneBlockId>(infos_.size() - 1)).first;
        }
        ids.push_back(known->second);
    }
    return ids;
}

const TerraneBlockInfo* NameTable::infoOf(TerraneBlockId id) const
{
    const std::scoped_lock lock(mutex_);
    return id < infos_.size() ? &infos_[id] : nullptr;
}

const char* NameTable::keep(std::string_view text)
{
    const std::scoped_lock lock(mutex_);
    const auto known = texts_.find(text);
    return (known == texts_.end() ? texts_.emplace(text).first : known)->c_str();
}

} // namespace terrane
