#include "earthworks.hpp"

#include <glm/common.hpp>

namespace minecraft {

using namespace terrane;

namespace {

int stepsBetween(glm::ivec2 one, glm::ivec2 other)
{
    return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

} // namespace

std::optional<int> Shift::landingOf(int y) const
{
    if ((losesTrunk && y > site.ground) || (losesCanopy && y >= site.canopy))
        return std::nullopt;
    if (site.canopy != Site::none && y >= site.canopy)
        return y + canopyRise;
    if (site.water != Site::none && y > site.ground)
        return y > site.ground + rise && site.ground + rise < site.water ? std::optional(y) : std::nullopt;
    if (y <= site.bedrock)
        return y;
    if (y >= cut)
        return y + rise > site.bedrock ? std::optional(y + rise) : std::nullopt;
    return y < cut + rise ? std::optional(y) : std::nullopt;
}

std::vector<sdk::Block> Shift::moved(std::span<const sdk::Block> pillar, int bottom, int minY, int maxY,
                                     ChunkReader& reader) const
{
    std::vector<sdk::Block> result(static_cast<std::size_t>(maxY - minY + 1), sdk::air);
    const auto oldAt = [&](int y) {
        return static_cast<std::size_t>(y - bottom) < pillar.size() ? pillar[y - bottom] : sdk::air;
    };
    const auto set = [&](int y, sdk::Block block) {
        if (y >= minY && y <= maxY)
            result[y - minY] = block;
    };
    if (rise > 0) {
        // Fill the gap with the rock under the crust, or else with its soil. Turf and ores are never duplicated.
        std::optional<sdk::Block> filling;
        for (int y = cut - 1; y < site.ground && !filling; ++y)
            if (reader.roleOf(oldAt(y)) == BlockRole::Earth)
                filling = oldAt(y);
        const sdk::Block rock = filling ? *filling : reader.numberOf("minecraft:stone");
        for (int y = cut; y < cut + rise; ++y)
            set(y, rock);
    }
    if (rise < 0 && site.water != Site::none) {
        const bool isLava = reader.factsOf(oldAt(site.ground + 1)).state.name == "minecraft:lava";
        const sdk::Block fluid = reader.numberOf(isLava ? "minecraft:lava[level=0]" : "minecraft:water[level=0]");
        for (int y = site.ground + rise + 1; y <= site.ground; ++y)
            set(y, fluid);
    }
    for (int y = bottom; y < bottom + std::ssize(pillar); ++y) {
        const std::optional<int> landing = landingOf(y);
        if (!landing || *landing < minY || *landing > maxY || oldAt(y) == sdk::air)
            continue;
        // A crown that sinks into a slope stays whole, but one that sinks into a roof gives way.
        const BlockRole there = reader.roleOf(result[*landing - minY]);
        if (there != BlockRole::Built && there != BlockRole::Bedrock &&
            (there == BlockRole::Air || !reader.isAir(oldAt(y))))
            set(*landing, oldAt(y));
    }
    return result;
}

std::optional<Earthworks> Earthworks::plan(sdk::Tile& tile, SiteCache& siteCache, ChunkReader& reader)
{
    constexpr std::size_t count = std::size_t{side} * side;
    if (!tile.isGuided())
        return std::nullopt;
    std::vector<double> x(count);
    std::vector<double> z(count);
    for (std::size_t at = 0; at < count; ++at) {
        x[at] = tile.x(static_cast<int>(at % side) - reach);
        z[at] = tile.z(static_cast<int>(at / side) - reach);
    }
    std::vector<sdk::Guide> guides(count);
    tile.guides(x, z, guides);
    if (std::ranges::all_of(
            guides, [](const sdk::Guide& guide) { return guide.keep == 1 && guide.lift == 0 && guide.trees >= 0; }))
        return std::nullopt;

    Earthworks earthworks;
    earthworks.minY_ = tile.minY();
    earthworks.maxY_ = tile.maxY();
    earthworks.columns_.resize(count);
    static_assert(reach % cubeSide == 0);
    for (int j = -reach; j < side - reach; j += cubeSide)
        for (int i = -reach; i < side - reach; i += cubeSide) {
            const auto sites = siteCache.of({tile.x(i) >> 4, tile.z(j) >> 4}, reader);
            for (int column = 0; column < cubeSide * cubeSide; ++column) {
                const std::size_t at = indexOf({i + column % cubeSide, j + column / cubeSide});
                const Site& site = (*sites)[column];
                earthworks.columns_[at] = {site, site.ground == Site::none ? 0 : riseUnder(guides[at], site.ground)};
                earthworks.columns_[at].isCleared =
                    clearsTreeAt(guides[at], static_cast<int>(x[at]), static_cast<int>(z[at]));
            }
            tile.progress();
        }
    std::vector<bool> isSettled(count);
    for (std::size_t at = 0; at < count; ++at)
        if (earthworks.columns_[at].site.isBuilt() && !isSettled[at])
            earthworks.settleBuilding(glm::ivec2(at % side, at / side) - reach, isSettled);
    return earthworks;
}

void Earthworks::settleBuilding(glm::ivec2 start, std::vector<bool>& isSettled)
{
    constexpr int maxCellarDepth = 24;
    std::vector places{start};
    isSettled[indexOf(start)] = true;
    for (std::size_t next = 0; next < places.size(); ++next)
        for (int step = 0; step < 9; ++step)
            if (const glm::ivec2 other = places[next] + glm::ivec2(step % 3, step / 3) - 1;
                std::min(other.x, other.y) >= -reach && std::max(other.x, other.y) < side - reach &&
                columnAt(other).site.isBuilt() && !isSettled[indexOf(other)]) {
                isSettled[indexOf(other)] = true;
                places.push_back(other);
            }

    glm::ivec2 low = start;
    glm::ivec2 high = start;
    int foundation = columnAt(start).site.foundation;
    int highestGround = foundation;
    int lowestRise = minY_ - maxY_;
    int highestRise = maxY_ - minY_;
    std::int64_t wanted = 0;
    bool isFixed = false;
    for (const glm::ivec2 place : places) {
        const Site& site = columnAt(place).site;
        low = glm::min(low, place);
        high = glm::max(high, place);
        foundation = std::min<int>(foundation, site.foundation);
        highestGround = std::max<int>(highestGround, site.ground);
        lowestRise = std::max(lowestRise, std::max(site.bedrock + 1, minY_) - site.foundation);
        highestRise = std::min(highestRise, maxY_ - site.top);
        wanted += columnAt(place).rise;
        // A pier or a ship belongs to its water, which keeps its level.
        isFixed = isFixed || site.water != Site::none || site.ground == Site::none;
    }
    isFixed = isFixed || stepsBetween(low, high) >= maxBuildingWidth || highestGround - foundation > maxCellarDepth ||
              lowestRise > 0 || highestRise < 0;
    const int rise = isFixed ? 0 : std::clamp(static_cast<int>(wanted / std::ssize(places)), lowestRise, highestRise);
    for (const glm::ivec2 place : places) {
        columns_[indexOf(place)].rise = rise;
        columns_[indexOf(place)].foundation = isFixed ? Site::none : static_cast<std::int16_t>(foundation);
    }
}

std::optional<glm::ivec2> Earthworks::nearest(glm::ivec2 place, int distance, const auto& test) const
{
    std::optional<glm::ivec2> best;
    int bestGap = 2 * distance * distance + 1;
    for (int dz = -distance; dz <= distance; ++dz)
        for (int dx = -distance; dx <= distance; ++dx)
            if (const glm::ivec2 other = place + glm::ivec2(dx, dz);
                dx * dx + dz * dz < bestGap && test(columnAt(other).site)) {
                best = other;
                bestGap = dx * dx + dz * dz;
            }
    return best;
}

int Earthworks::lowestBankAt(glm::ivec2 place) const
{
    constexpr int maxBankWidth = 12;
    constexpr int levelPart = 2;
    int lowest = minY_;
    for (int dz = -maxBankWidth; dz <= maxBankWidth; ++dz)
        for (int dx = -maxBankWidth; dx <= maxBankWidth; ++dx) {
            const Site& site = columnAt(place + glm::ivec2(dx, dz)).site;
            const int past = std::max(stepsBetween({}, {dx, dz}) - levelPart, 0);
            lowest = std::max(lowest, std::max(site.water, site.pool) - past * (past + 1) / 2);
        }
    return lowest;
}

Shift Earthworks::groundShiftAt(glm::ivec2 place) const
{
    const ColumnPlan& column = columnAt(place);
    Shift shift{column.site, std::max<int>(column.site.ground - Site::crustDepth, column.site.pool) + 1, column.rise};
    const Site& site = shift.site;
    if (site.ground == Site::none || (site.ground == site.bedrock && !site.isBuilt()))
        return {site};
    if (const std::optional<glm::ivec2> built = nearest(place, skirt, std::mem_fn(&Site::isBuilt))) {
        const ColumnPlan& building = columnAt(*built);
        const int steps = stepsBetween(place, *built);
        shift.rise = building.rise + (column.rise - building.rise) * std::max(steps - 1, 0) / skirt;
        if (steps <= 1 && building.foundation != Site::none)
            shift.cut = std::min(shift.cut, building.foundation - 1);
        // A ditch between fields moves with them.
        const auto isBetween = [&](glm::ivec2 step) {
            return columnAt(place - step).site.isBuilt() && columnAt(place + step).site.isBuilt();
        };
        if (isBetween({1, 0}) || isBetween({0, 1}))
            shift.site.water = Site::none;
    }
    if (shift.rise < 0 && column.site.water == Site::none && !site.isBuilt())
        shift.rise = std::max(shift.rise, std::min(lowestBankAt(place) - site.ground, 0));
    const int floor = std::max(site.bedrock + 1, minY_);
    shift.cut = std::max(shift.cut, floor);
    if (!site.isBuilt())
        shift.rise = std::max(std::min(shift.rise, std::max(maxY_ - site.top, 0)), std::min(floor - site.ground, 0));
    return shift;
}

glm::ivec2 Earthworks::firstTrunkOf(glm::ivec2 trunk) const
{
    for (int step = 0; step < 4; ++step)
        if (const glm::ivec2 other = trunk + glm::ivec2(step % 3, step / 3) - 1;
            columnAt(other).site.hasTrunk && step != 2)
            return other;
    return trunk;
}

Shift Earthworks::shiftAt(int i, int j) const
{
    Shift shift = groundShiftAt({i, j});
    if (shift.site.hasTrunk) {
        shift.rise = groundShiftAt(firstTrunkOf({i, j})).rise;
        shift.losesTrunk = columnAt(firstTrunkOf({i, j})).isCleared;
    }
    shift.canopyRise = shift.rise;
    if (shift.site.canopy != Site::none)
        if (const std::optional<glm::ivec2> trunk = nearest({i, j}, maxCrownRadius, std::mem_fn(&Site::hasTrunk))) {
            shift.canopyRise = groundShiftAt(firstTrunkOf(*trunk)).rise;
            shift.losesCanopy = columnAt(firstTrunkOf(*trunk)).isCleared;
        }
    return shift;
}

} // namespace minecraft
