#include "datapack/features/site.hpp"

namespace terrane::worldgen::features {

void Site::start(const Ground& ground, int chunkX, int chunkZ, int minY, int maxY)
{
    ground_ = &ground;
    firstX_ = chunkX * 16 - 16;
    firstZ_ = chunkZ * 16 - 16;
    minY_ = minY;
    maxY_ = writableY_ = highestLand = maxY;
    work_ = copyCount_ = 0;
    writes_.clear();
    task = {};
    shade = {};
    stamper = nullptr;
    if (++visit_ == 0) {
        columns_.fill({});
        visit_ = 1;
    }
}

void Site::load(Column& column, Pos at)
{
    const LandColumn land = ground_->column(at.x, at.z);
    column = {land, land.top, false, visit_};
}

void Site::copy(Column& column)
{
    if (copiesLayers_ < layers()) {
        copiesLayers_ = layers();
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): A vector would clear it.
        copies_ = std::make_unique_for_overwrite<BlockId[]>(columns_.size() * static_cast<std::size_t>(layers()));
    }
    BlockId* blocks = &copies_[static_cast<std::size_t>(copyCount_++) * static_cast<std::size_t>(layers())];
    const int count = std::clamp(column.top - minY_ + 1, 0, layers());
    if (column.blocks != nullptr)
        std::copy_n(column.blocks, count, blocks);
    else
        for (int layer = 0; layer < count; ++layer)
            blocks[layer] = blockOf(column, minY_ + layer);
    column.blocks = blocks;
    column.count = static_cast<unsigned>(count);
    column.isCopy = true;
}

void Site::set(Pos at, BlockId block)
{
    Column& column = columnAt(at);
    const BlockId seen = blockOf(column, at.y);
    work_ += 16;
    if (&column == &outside_ || at.y < minY_ || at.y > writableY_ || seen == block)
        return;
    if (!column.isCopy)
        copy(column);
    BlockId* blocks = copies_.get() + (column.blocks - copies_.get());
    const auto layer = static_cast<unsigned>(at.y - minY_);
    for (; column.count <= layer; ++column.count)
        blocks[column.count] = air;
    blocks[layer] = block;
    const auto y = static_cast<std::int16_t>(at.y);
    column.highest = std::max(column.highest, y);
    writes_.push_back(
        {static_cast<std::int8_t>(at.x - firstX_ - 16), static_cast<std::int8_t>(at.z - firstZ_ - 16), y, block, seen});
}

void Site::replace(Pos low, int highY, BlockId from, BlockId to)
{
    const Column& column = columnAt(low);
    const BlockId family = traits[from].family;
    for (Pos at = low; at.y <= highY; ++at.y, ++work_)
        if (const BlockId held = blockOf(column, at.y); held != to && traits[held].family == family)
            set(at, to);
}

int Site::height(Heightmap map, Pos at)
{
    const Column& column = columnAt(at);
    if (map == Heightmap::LandTop || map == Heightmap::LandGround)
        return std::max((map == Heightmap::LandTop ? column.top : column.ground) + 1, minY_);
    const unsigned counted = map == Heightmap::Ground ? trait::solid : trait::solid | trait::water | trait::lava;
    const auto counts = [&](BlockId block) {
        if (map == Heightmap::Top)
            return !traits.is(block, trait::empty);
        return traits.is(block, counted) && (map != Heightmap::MotionWithoutLeaves || !traits.is(block, trait::leaves));
    };
    int y = map == Heightmap::Ground && !column.isCopy ? column.ground : column.highest;
    // The far view knows only the top of its ground, which may be as soft as powder snow.
    const int lowest = column.blocks == nullptr ? std::max(column.ground + 1, minY_) : minY_;
    for (; y >= lowest && !counts(blockOf(column, y)); --y)
        ++work_;
    return std::max(y + 1, minY_);
}

std::optional<int> Site::findCaveEnd(Pos from, int step, int range)
{
    const Column& column = columnAt(from);
    work_ += range;
    for (int y = from.y; y != from.y + step * range; y += step)
        if (const BlockId block = blockOf(column, y);
            block != air && block != traits.water && !traits.is(block, trait::empty))
            return y;
    return std::nullopt;
}

bool Site::supports(BlockId block, Pos at)
{
    const BlockTraits& plant = traits[block];
    if (plant.support == Support::None)
        return true;
    const BlockId base = get(plant.support == Support::Ceiling ? at.above() : at.below());
    const auto isBeside = [this](Pos middle, unsigned bits) {
        return std::ranges::any_of(sides, [&](Pos way) { return is(middle + way, bits); });
    };
    switch (plant.support) {
    case Support::Soil: return plant.soil->contains(base);
    case Support::Water: return (base == traits.water || base == traits.ice) && !is(at, trait::water);
    case Support::Cactus: return plant.soil->contains(base) && !isBeside(at, trait::solid | trait::lava);
    case Support::Cane:
        return traits[base].family == plant.family ||
               (plant.soil->contains(base) && isBeside(at.below(), trait::water));
    case Support::Mushroom:
        return plant.soil->contains(base) || (traits.is(base, trait::sturdy) && height(Heightmap::Motion, at) > at.y);
    case Support::Dripleaf: return plant.soil->contains(base) || (traits.is(base, trait::soil) && is(at, trait::water));
    default: return traits.is(base, trait::sturdy);
    }
}

void Site::failOverworked() const
{
    throwError(ErrorCode::TooLarge,
               "the features of the chunk at {}, {} take more than the limit of {} steps; lower the counts of {}",
               corner().x, corner().z, maxWork, task.name);
}

} // namespace terrane::worldgen::features
