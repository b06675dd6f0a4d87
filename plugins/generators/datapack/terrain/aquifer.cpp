#include "datapack/terrain/aquifer.hpp"

#include "datapack/noise/places.hpp"

#include <ranges>

namespace terrane::worldgen {
namespace {

constexpr int cellOffset = 5;
/// This far above the higher of two tables, the pressure between them is always negative.
constexpr int barrierReach = 5;

/// Returns how strongly a block lies between the levels of two tables.
double barrierSlope(int y, int one, int other)
{
    const double above = y + 0.5 - 0.5 * (one + other);
    const double inside = std::abs(one - other) / 2.0 - std::abs(above);
    if (above > 0)
        return inside / (inside > 0 ? 1.5 : 2.5);
    return (3 + inside) / (3 + inside > 0 ? 3 : 10);
}

} // namespace

Aquifer::Aquifer(const Router& router, const AquiferSites* sites, int x, int z, Evaluator<double>& evaluator)
    : router_(router),
      evaluator_(evaluator),
      barrierNode_(router.aquifers ? router.aquifers->barrier : 0),
      x_(x),
      z_(z),
      highest_(router.levels.seaLevel - 1)
{
    if (sites == nullptr)
        return;
    firstLayer_ = sites->firstLayer() + 1;
    cells_.resize(4 * static_cast<std::size_t>(sites->layers() - 2));
    for (const auto [index, cell] : cells_ | std::views::enumerate) {
        const int layer = static_cast<int>(index) / 4;
        for (int near = 0; near < Cell::siteCount; ++near) {
            const AquiferSites::Site& site =
                sites->at((x >> 4 & 1) + static_cast<int>(index & 1) + near / 6, layer + near / 2 % 3,
                          (z >> 4 & 1) + static_cast<int>(index >> 1 & 1) + near % 2);
            cell.x[near] = static_cast<std::int16_t>(site.x - x);
            cell.y[near] = static_cast<std::int16_t>(site.y - (firstLayer_ + layer) * AquiferSites::cellHeight);
            cell.z[near] = static_cast<std::int16_t>(site.z - z);
            // A chunk's grid has one more row of cells than the chunk.
            const bool isOnGrid = cell.x[near] >= 0 && cell.x[near] < 20 && cell.z[near] >= 0 && cell.z[near] < 20;
            cell.tables[near] = site.tables[isOnGrid ? 1 : 0];
            cell.isUniform &= cell.tables[near] == cell.tables[0];
            cell.airFrom = std::max(cell.airFrom, cell.tables[near].level + barrierReach);
        }
        highest_ = std::max(highest_, cell.airFrom - 1);
    }
}

const Aquifer::Cell* Aquifer::cellAt(int x, int y, int z) const
{
    const int layer = floorDivide(y + 1, AquiferSites::cellHeight) - firstLayer_;
    const int index = 4 * layer + (x - x_ >= cellOffset ? 1 : 0) + (z - z_ >= cellOffset ? 2 : 0);
    return index >= 0 && index < std::ssize(cells_) ? &cells_[index] : nullptr;
}

bool Aquifer::isCalm(int x, int y, int z) const
{
    for (const int height : {y, y + 3}) {
        const Cell* first = cellAt(x, height, z);
        for (int corner = 0; corner < 4 && first != nullptr; ++corner) {
            // Neighbouring cells share sites, so two uniform ones have the same table.
            const Cell& cell = *cellAt(x + 3 * (corner & 1), height, z + 3 * (corner >> 1));
            if (first->isUniform && y < first->airFrom ? !cell.isUniform : y < cell.airFrom)
                return false;
        }
    }
    return true;
}

BlockId Aquifer::at(int x, int y, int z, double density) const
{
    const BlockId usual = WaterTable::usualAt(router_, y).at(y);
    const Cell* cell = cellAt(x, y, z);
    if (cell == nullptr || usual == router_.lava)
        return usual;
    if (y >= cell->airFrom)
        return air;
    return cell->isUniform ? cell->tables[0].at(y) : contested(*cell, x, y, z, density);
}

BlockId Aquifer::contested(const Cell& cell, int x, int y, int z, double density) const
{
    // A key has a site's squared distance, and then a number that is less for later sites, which win ties.
    std::array<std::uint16_t, 16> keys{};
    const int height = y - roundDown(y + 1, AquiferSites::cellHeight);
    for (std::uint16_t near = 0; near < 16; ++near) {
        const auto dx = static_cast<std::int16_t>(cell.x[near] - (x - x_));
        const auto dy = static_cast<std::int16_t>(cell.y[near] - height);
        const auto dz = static_cast<std::int16_t>(cell.z[near] - (z - z_));
        keys[near] = static_cast<std::uint16_t>((dx * dx + dy * dy + dz * dz) * 16 + 15 - near);
    }
    std::array<unsigned, 3> nearest{~0U, ~0U, ~0U};
    for (const unsigned key : std::span(keys).first<Cell::siteCount>()) {
        nearest[2] = std::min(nearest[2], std::max(nearest[1], key));
        nearest[1] = std::min(nearest[1], std::max(nearest[0], key));
        nearest[0] = std::min(nearest[0], key);
    }
    const auto table = [&](int rank) { return cell.tables[15 - (nearest[rank] & 15)]; };
    const auto likeness = [&](int one, int other) { return 1 - ((nearest[other] >> 4) - (nearest[one] >> 4)) / 25.0; };
    const BlockId filling = table(0).at(y);
    if (nearest[1] / 16 - nearest[0] / 16 >= 25 || (table(0) == table(1) && table(0) == table(2)) ||
        (filling == router_.water && WaterTable::usualAt(router_, y - 1).at(y - 1) == router_.lava))
        return filling;

    std::optional<double> noise;
    const auto pressure = [&](WaterTable one, WaterTable other) {
        if (std::ranges::is_permutation(std::array{one.at(y), other.at(y)}, std::array{router_.water, router_.lava}))
            return 2.0;
        if (one.level == other.level)
            return 0.0;
        const double slope = barrierSlope(y, one.level, other.level);
        if (std::abs(slope) > 2)
            return 2 * slope;
        if (!noise) {
            evaluator_.setColumns({x}, {z}, 1);
            evaluator_.setHeight(y);
            noise = evaluator_.values(barrierNode_)[0];
        }
        return 2 * (*noise + slope);
    };
    const double first = likeness(0, 1);
    const bool isSolid = density + first * pressure(table(0), table(1)) > 0 ||
                         (likeness(0, 2) > 0 && density + first * likeness(0, 2) * pressure(table(0), table(2)) > 0) ||
                         (likeness(1, 2) > 0 && density + first * likeness(1, 2) * pressure(table(1), table(2)) > 0);
    return isSolid ? barrier : filling;
}

} // namespace terrane::worldgen
