// Stored worlds rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/earthworks.hpp"

namespace terrane {
namespace {

/// The ground is level for this far from water, and holds it in.
constexpr float bankWidth = 1.5f;
/// The slopes around water vary, down to this part of their usual steepness.
constexpr float leastSteepness = 0.7f;
/// Trees stand at least this far from water and from paths, so that few crowns hang over them.
constexpr float clearingByWater = 5, clearingByPaths = 4;

/// Returns the height of a slope at a distance from its foot. It steepens, so that it ends within the skirt.
float riseOver(float distance, float slope)
{
    const float share = std::max(distance, 0.0f) / Course::skirt;
    return slope * Course::skirt * share / std::max(1 - share * share, 1e-6f);
}

/// Far from a course, its short segments ask much the same of the ground, so only every fourth is heard there.
float reachOf(const std::vector<Station>& stations, std::size_t segment, float skirt)
{
    constexpr float nearReach = 20;
    const glm::dvec2 run = stations[segment + 1].place - stations[segment].place;
    const bool isHeard = stations[segment].number % 4 == 0 || segment + 2 == stations.size() ||
                         glm::dot(run, run) > 4 * Route::stationSpacing * Route::stationSpacing;
    return isHeard ? skirt : std::min(skirt, nearReach);
}

std::int16_t wholeHeight(float y)
{
    return static_cast<std::int16_t>(nearestInt(std::clamp<float>(y, HeightRange::lowest, HeightRange::highest)));
}

/// Moves a pillar's ground with its top block, and returns the block that lies under that.
Block moveGround(TileEditor& tile, int pillar, int ground)
{
    Surface& surface = tile.surface(pillar);
    const int before = surface.ground.value_or(ground - 3);
    const auto solidOr = [&](int y, Block other) {
        return tile.isSolid(tile.at(pillar, y)) ? tile.at(pillar, y) : other;
    };
    static const Block stone = blockNamed("stone");
    const Block soil = solidOr(before - 1, stone);
    const Block top = solidOr(before, soil);
    if (before != ground) {
        tile.clearAbove(pillar, before, true);
        tile.fill(pillar, before, ground - 1, soil);
        tile.fill(pillar, ground, ground, top);
        tile.fill(pillar, ground + 1, before, Block());
    }
    surface.ground = ground;
    return soil;
}

} // namespace

Earthworks::Earthworks(const Lattice& lattice, std::vector<Spot> beneath, std::span<const LaidCourse> courses)
    : lattice_(lattice), beneath_(std::move(beneath)), demands_(beneath_.size())
{
    plots_.reserve(beneath_.size());
    for (const Spot& spot : beneath_)
        plots_.push_back({spot.ground, spot.water});
    for (const LaidCourse& laid : courses)
        for (const std::size_t segment : laid.segments)
            highest_ =
                std::max({highest_, laid.route->stations()[segment].level, laid.route->stations()[segment + 1].level});
    measureGround();
}

void Earthworks::measureGround()
{
    int lowest = HeightRange::highest;
    int highest = HeightRange::lowest;
    for (const Plot& plot : plots_) {
        lowest = std::min<int>(lowest, plot.ground == noGround ? lowest : plot.ground);
        highest = std::max<int>(highest, plot.ground);
    }
    lowest_ = std::min(lowest_, static_cast<float>(lowest));
    highest_ = std::max(highest_, static_cast<float>(highest));
}

float Earthworks::skirtOf(float level, float cutSlope, float fillSlope) const
{
    return std::clamp<float>(std::max((highest_ - level) / cutSlope, (level - lowest_) / fillSlope) + bankWidth + 1,
                             clearingByWater, Course::skirt);
}

float Earthworks::lowestCutBy(const LaidCourse& water, glm::dvec2 place, float margin)
{
    float lowest = HUGE_VALF;
    for (const std::size_t segment : water.route->segmentsTouching(Area{place, place}.grownBy(Course::skirt)))
        if (const Nearness near = water.route->nearnessOf(segment, place); near.gap < Course::skirt)
            lowest = std::min(
                lowest, near.level + riseOver(near.gap - margin - 1, leastSteepness * water.course->kind->cutSlope));
    return lowest;
}

void Earthworks::addWater(const LaidCourse& laid, const Channel& channel)
{
    const float cutSlope = laid.course->kind->cutSlope;
    const std::vector<Station>& stations = laid.route->stations();
    std::vector<float> noise(lattice_.size());
    if (const double wavelength = std::max(24.0, 0.9 * stations.front().halfWidth); 3 * lattice_.step < wavelength) {
        const Places places = lattice_.places();
        noise = layerNoise(places.x, places.z, wavelength, 31);
    }
    // Of the segments at one level, only a nearer one can ask more of a place. This holds a level and a gap for each.
    std::vector<glm::vec2> nearest(lattice_.size(), glm::vec2(HUGE_VALF));
    // Every fourth goes first, since those are near enough to rule out most of the others.
    std::vector<std::size_t> segments = laid.segments;
    std::ranges::stable_partition(segments, [&](std::size_t segment) { return stations[segment].number % 4 == 0; });
    for (const std::size_t segment : segments) {
        const float level = stations[segment + 1].level;
        const float leastCut = leastSteepness * cutSlope;
        const float leastFill = leastSteepness * channel.fillSlope;
        const float skirt = reachOf(stations, segment, skirtOf(level, leastCut, leastFill));
        laid.route->forEachNear(segment, lattice_, skirt, [&](std::size_t at, const Nearness& near) {
            const float gap = near.gap + channel.roughness * near.halfWidth * clampToUnit(0.5f + noise[at]);
            if (gap >= 0 && level == nearest[at].x && gap >= nearest[at].y)
                return;
            const float above = static_cast<float>(beneath_[at].ground) - level;
            const bool isUntouched =
                gap >= clearingByWater && std::max(above / leastCut, -above / leastFill) < gap - bankWidth;
            if (gap >= skirt || isUntouched || !allows(at))
                return;
            if (gap >= 0)
                nearest[at] = {level, gap};
            Demand& demand = demands_[at];
            Plot& plot = plots_[at];
            plot.losesTrees = plot.losesTrees || gap < clearingByWater;
            if (gap < 0) {
                const float share = eased(clampToUnit(-gap / std::max(channel.shelf * near.halfWidth, 0.01f)));
                demand.level = std::min(demand.level, level);
                if (const float bed = level - std::max(channel.depth * share, 1.0f); bed < demand.bed) {
                    demand.bed = bed;
                    plot.bed = channel.bed;
                }
                return;
            }
            const float steepness = 1 + (1 - leastSteepness) * noise[at];
            plot.isExact = plot.isExact || gap < bankWidth;
            demand.atMost = std::min(demand.atMost, level + riseOver(gap - 1, cutSlope * steepness));
            if (static_cast<float>(beneath_[at].water) >= level)
                return;
            demand.atLeast = std::max(demand.atLeast, level - riseOver(gap - bankWidth, channel.fillSlope * steepness));
            if (gap < bankWidth)
                demand.bank = std::max(demand.bank, level);
        });
    }
}

void Earthworks::slopeGround(std::size_t at)
{
    Plot& plot = plots_[at];
    if (plot.ground == noGround || beneath_[at].isBuilt ||
        (demands_[at].atMost == HUGE_VALF && demands_[at].atLeast == -HUGE_VALF))
        return;
    plot.ground = std::max(plot.ground, wholeHeight(demands_[at].atLeast));
    if (plot.water == noGround)
        plot.ground = std::min(plot.ground, wholeHeight(demands_[at].atMost));
}

void Earthworks::settleWater()
{
    if (std::exchange(isWaterSettled_, true))
        return;
    for (std::size_t at = 0; at < plots_.size(); ++at) {
        const Demand& demand = demands_[at];
        Plot& plot = plots_[at];
        if (demand.level != HUGE_VALF) {
            plot.water = std::max(plot.water, wholeHeight(demand.level));
            plot.ground =
                plot.ground == noGround ? wholeHeight(demand.bed) : std::min(plot.ground, wholeHeight(demand.bed));
            plot.isOwnWater = plot.isExact = true;
            continue;
        }
        // Lower water must not cut away the ground that carries higher water.
        demands_[at].atMost = std::max(demand.atMost, std::min<float>(demand.atLeast, plot.ground));
        slopeGround(at);
        if (demand.bank != -HUGE_VALF)
            plot.ground = std::max(plot.ground, wholeHeight(demand.bank));
        if (plot.water <= plot.ground)
            plot.water = noGround;
    }
    std::ranges::fill(demands_, Demand());
    measureGround();
}

void Earthworks::addRoad(const LaidCourse& laid)
{
    constexpr float shoulder = 1;
    constexpr float cutSlope = 1;
    constexpr float fillSlope = 0.7f;
    // An embankment falls away by this much more toward a bridge, so that it does not fill the valley beneath.
    constexpr float abutmentSlope = 3;
    settleWater();
    std::vector<float> bridgeGaps(lattice_.size(), HUGE_VALF);
    for (const std::size_t segment : laid.segments)
        if (laid.route->isBridge(segment))
            laid.route->forEachNear(segment, lattice_, Course::skirt, [&](std::size_t at, const Nearness& near) {
                bridgeGaps[at] = std::min(bridgeGaps[at], near.gap);
            });
    const std::vector<Station>& stations = laid.route->stations();
    for (const std::size_t segment : laid.segments) {
        const auto [low, high] = std::minmax(stations[segment].level, stations[segment + 1].level);
        const bool isBridge = laid.route->isBridge(segment);
        const float skirt =
            reachOf(stations, segment, std::max(skirtOf(low, cutSlope, fillSlope), skirtOf(high, cutSlope, fillSlope)));
        laid.route->forEachNear(segment, lattice_, skirt, [&](std::size_t at, const Nearness& near) {
            if (!allows(at))
                return;
            Demand& demand = demands_[at];
            Plot& plot = plots_[at];
            plot.losesTrees = plot.losesTrees || near.gap < clearingByPaths;
            plot.isTaken = plot.isTaken || near.gap < shoulder;
            if (near.gap < std::min(demand.bed, 0.0f)) {
                demand.bed = near.gap;
                demand.level = near.level;
                demand.isBridge = isBridge;
            }
            demand.atMost = std::min(demand.atMost, near.level + riseOver(near.gap - shoulder, cutSlope));
            if (!isBridge && plot.water == noGround)
                demand.atLeast =
                    std::max(demand.atLeast, near.level - riseOver(near.gap - shoulder, fillSlope) -
                                                 abutmentSlope * std::max(near.gap - bridgeGaps[at], 0.0f));
        });
    }
}

void Earthworks::reserve(const LaidCourse& laid, std::optional<float> cover)
{
    settleWater();
    for (const std::size_t segment : laid.segments)
        laid.route->forEachNear(segment, lattice_, clearingByPaths, [&](std::size_t at, const Nearness& near) {
            if (Plot& plot = plots_[at];
                allows(at) && (!cover || static_cast<float>(plot.ground) <= near.level + *cover)) {
                plot.losesTrees = true;
                plot.isTaken = plot.isTaken || near.gap < 1;
            }
        });
}

void Earthworks::settleRoads()
{
    for (std::size_t at = 0; at < plots_.size(); ++at) {
        Plot& plot = plots_[at];
        const std::int16_t level = wholeHeight(demands_[at].level);
        // A save's paving is laid anew, but its buildings stand.
        const bool isBuilding = beneath_[at].isBuilt && plot.ground > level + 1;
        const bool isUnderDeck = plot.water != noGround || (demands_[at].isBridge && plot.ground < level - 1);
        plot.isRoad = demands_[at].level != HUGE_VALF && !isBuilding;
        if (plot.isRoad && !isUnderDeck) {
            plot.ground = level;
            plot.isExact = true;
        } else if (!plot.isExact) {
            slopeGround(at);
        }
    }
}

/// Raises any dry place that would let out the water beside it, where the plan has touched either of them.
void Earthworks::sealBanks()
{
    lattice_.grownBy(-1).forEach([this](glm::ivec2 cell) {
        const std::size_t at = lattice_.indexOf(cell);
        Plot& plot = plots_[at];
        const bool isChanged = plot.ground != beneath_[at].ground;
        for (const std::size_t beside : lattice_.neighboursOf(at))
            if (const Plot& other = plots_[beside]; other.water != noGround && (isChanged || other.isOwnWater)) {
                plot.isExact = true;
                if (plot.water == noGround)
                    plot.ground = std::max(plot.ground, other.water);
            }
    });
}

void Earthworks::settle()
{
    settleWater();
    settleRoads();
    if (lattice_.step == 1)
        sealBanks();
    demands_ = {};
}

void Earthworks::addTo(Guides& guides) const
{
    Field keep{lattice_};
    Field lift{lattice_};
    Field clearing{lattice_};
    for (std::size_t at = 0; at < plots_.size(); ++at) {
        const bool moves = plots_[at].ground != beneath_[at].ground;
        keep.values.push_back(moves ? 0 : 1);
        lift.values.push_back(moves ? static_cast<float>(plots_[at].ground) + 0.5f : 0);
        clearing.values.push_back(plots_[at].losesTrees ? 1 : 0);
    }
    if (std::ranges::contains(keep.values, 0)) {
        guides.works.keep = guides.add(std::move(keep));
        guides.works.lift = guides.add(std::move(lift));
    }
    if (std::ranges::contains(clearing.values, 1))
        guides.works.clearing = guides.add(std::move(clearing));
}

void Earthworks::makeAllExact()
{
    for (std::size_t at = 0; at < plots_.size(); ++at)
        plots_[at].isExact = plots_[at].isExact || plots_[at].ground != beneath_[at].ground;
}

void Earthworks::enforceAt(TileEditor& tile, int pillar, std::size_t at) const
{
    // A fall is flowing water, as the game would leave it: spreading at its lip, and falling beneath.
    static const Block still = blockNamed("water");
    static const Block spreading = blockNamed("water[level=1]");
    static const Block falling = blockNamed("water[level=8]");
    const Plot& plot = plots_[at];
    Surface& surface = tile.surface(pillar);
    const auto within = [&](int y) { return std::clamp(y, tile.height().min, tile.height().max); };
    int lip = noGround;
    if (plot.isExact && plot.ground != noGround) {
        int lowestBed = plot.ground;
        for (const std::size_t beside : lattice_.neighboursOf(at))
            if (const Plot& other = plots_[beside]; other.water != noGround && lattice_.step == 1) {
                lowestBed = std::min<int>(lowestBed, other.ground);
                lip = std::max<int>(lip, other.water);
            }
        // A cave must not open into the water, nor under a road.
        const Block soil = moveGround(tile, pillar, within(plot.ground));
        tile.replace(pillar, lowestBed - 1, plot.ground, soil, [&](Block block) { return !tile.isSolid(block); });
    }
    const int ground = surface.ground.value_or(tile.height().min - 1);
    const int level = plot.water == noGround ? ground : std::max(within(plot.water), ground);
    // A generator may have flooded a cutting that reaches below its sea.
    tile.fill(pillar, level + 1, surface.water.value_or(level), Block());
    tile.replace(pillar, ground + 1, level, still,
                 [&](Block block) { return !tile.lookOf(block).holdsWater() && (block.isAir() || plot.isOwnWater); });
    surface.water = level > ground ? std::optional(level) : std::nullopt;
    if (plot.isOwnWater) {
        tile.clearAbove(pillar, level, true);
        if (plot.bed != nullptr && beneath_[at].water < plot.water)
            tile.fill(pillar, ground, ground, *plot.bed);
    }
    if (surface.water && lip > level) {
        tile.fill(pillar, level + 1, lip - 1, falling);
        tile.fill(pillar, lip, lip, spreading);
        surface.water = within(lip);
    }
}

void Earthworks::enforce(TileEditor& tile) const
{
    const Lattice own = tile.request().lattice();
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        const std::size_t at = lattice_.indexOf(own.cellAt(pillar));
        if (plots_[at].isExact || plots_[at].ground != beneath_[at].ground)
            enforceAt(tile, pillar, at);
        if (!plots_[at].losesTrees)
            continue;
        Surface& surface = tile.surface(pillar);
        surface.canopyCover = 0;
        // From afar, the generator may not have been asked to leave them out.
        if (own.step > 1 && surface.ground)
            tile.clearAbove(pillar, *surface.ground, false);
    }
}

void Earthworks::describe(const TileRequest& request, Survey& survey) const
{
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        const Plot& plot = plots_[lattice_.indexOf(request.lattice().cellAt(pillar))];
        Spot& spot = survey.spots[pillar];
        spot.isRoad = plot.isRoad;
        spot.isTaken = spot.isTaken || plot.isTaken;
    }
}

} // namespace terrane
