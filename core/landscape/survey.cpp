#include "landscape/survey.hpp"

#include "formats/block_roles.hpp"

namespace terrane {

Survey Survey::of(const Tile& tile, bool isSave)
{
    Survey survey;
    boost::unordered_flat_map<Block, bool> isBuilt;
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        const Surface& surface = tile.surfaces[pillar];
        Spot& spot = survey.spots[pillar];
        spot.water = static_cast<std::int16_t>(surface.water.value_or(noGround));
        spot.biome = surface.biome;
        if (!surface.ground)
            continue;
        spot.ground = static_cast<std::int16_t>(*surface.ground);
        spot.top = tile.at({pillar % chunkSide, *surface.ground, pillar / chunkSide});
        if (isSave) {
            const auto [known, isNew] = isBuilt.try_emplace(spot.top);
            if (isNew)
                known->second = roleOf(spot.top.name()) == BlockRole::Built;
            spot.isBuilt = spot.isTaken = known->second;
        }
    }
    return survey;
}

void Survey::summarise()
{
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        wet[pillar / chunkSide] |= std::uint32_t{spots[pillar].isWet()} << pillar % chunkSide;
        taken[pillar / chunkSide] |= std::uint32_t{spots[pillar].isTaken} << pillar % chunkSide;
    }
}

void LandReader::startFrom(ColumnPos tile, std::shared_ptr<const Survey> survey, bool isConfined)
{
    surveys_[tile] = std::move(survey);
    if (isConfined)
        limits_ = Area::ofColumn(tile);
}

const Survey& LandReader::find(ColumnPos tile)
{
    constexpr std::size_t maxKept = 1024; // A long river would otherwise keep every tile along it.
    last_ = {};
    if (surveys_.size() > maxKept)
        surveys_.clear();
    std::shared_ptr<const Survey>& kept = surveys_[tile];
    if (!kept)
        kept = fetch_(tile, step());
    last_ = {tile, kept.get()};
    return *kept;
}

std::vector<Spot> LandReader::over(const Lattice& lattice)
{
    precondition(lattice.step == step());
    std::vector<Spot> spots;
    spots.reserve(lattice.size());
    lattice.forEach([&](glm::ivec2 cell) { spots.push_back(atCell(cell)); });
    return spots;
}

std::optional<float> LandReader::levelAt(glm::dvec2 place)
{
    const glm::dvec2 cell = place / static_cast<double>(step());
    const glm::vec2 share(glm::fract(cell));
    float level = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const Spot spot = atCell(glm::ivec2(glm::floor(cell)) + glm::ivec2(corner % 2, corner / 2));
        if (!spot.hasGround() && !spot.isWet())
            return std::nullopt;
        level += static_cast<float>(std::max(spot.ground, spot.water)) * (corner % 2 == 0 ? 1 - share.x : share.x) *
                 (corner < 2 ? 1 - share.y : share.y);
    }
    return level;
}

bool LandReader::hasAny(std::array<std::uint32_t, chunkSide> Survey::* rows, const Area& area)
{
    const Area cells{cellOf(area.min), cellOf(area.max)};
    for (int z = chunkOf(cells.min.y); z <= chunkOf(cells.max.y); ++z)
        for (int x = chunkOf(cells.min.x); x <= chunkOf(cells.max.x); ++x) {
            const Area part = cells.clippedTo(Area::ofColumn({x, z}));
            const std::uint32_t wanted = bitRange(withinChunk(part.min.x), withinChunk(part.max.x));
            const auto& bits = survey({x, z}).*rows;
            for (int row = part.min.y; row <= part.max.y; ++row)
                if ((bits[withinChunk(row)] & wanted) != 0)
                    return true;
        }
    return false;
}

} // namespace terrane
