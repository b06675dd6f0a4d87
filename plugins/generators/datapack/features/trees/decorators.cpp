#include "datapack/features/trees/tree.hpp"

namespace terrane::worldgen::features {
namespace {

/// Returns a block's states that face north, east, south and west.
std::vector<BlockId> facingSides(Reader& reader, BlockId state)
{
    return reader.withEach(state, "facing", std::span(wayNames).first(4));
}

/// Hangs vines of up to a length on the sides of some blocks.
Decorator vinesOn(Reader& reader, std::vector<Pos> Tree::* part, float chance, int length)
{
    std::array<BlockId, 4> vines{};
    for (int way = 0; way < 4; ++way)
        vines[way] = reader.with(reader.block("vine"), wayNames[oppositeWay(way)], "true");
    return [=](const Tree& tree, Random& random) {
        for (const Pos holder : tree.*part)
            for (int way = 0; way < 4; ++way)
                if (happens(random, chance))
                    for (Pos at = holder + sides[way]; at.y > holder.y - length && tree.site.isAir(at); --at.y)
                        tree.site.set(at, vines[way]);
    };
}

Decorator readCocoa(Reader& reader, const Json& json)
{
    std::vector<std::vector<BlockId>> pods;
    for (const BlockId aged : reader.withEach(reader.block("cocoa"), "age", 0, 2))
        pods.push_back(facingSides(reader, aged));
    return [pods, chance = chanceOf(json, "probability")](const Tree& tree, Random& random) {
        if (!happens(random, chance))
            return;
        for (const Pos log : tree.logs)
            for (int way = 0; way < 4 && log.y - tree.logs.front().y <= 2; ++way)
                if (const Pos at = log - sides[way];
                    oneIn(random, 4) && tree.site.isAir(at) && tree.site.is(log, trait::log))
                    tree.site.set(at, anyOf(pods, random)[way]);
    };
}

Decorator readBeehive(Reader& reader, const Json& json)
{
    return [nest = reader.block("bee_nest[facing=south]"), chance = chanceOf(json, "probability")](const Tree& tree,
                                                                                                   Random& random) {
        if (!happens(random, chance))
            return;
        constexpr Pos south = sides[2];
        const int lowest = tree.logs.front().y + 1;
        const int y = tree.leaves.empty() ? std::min(lowest + random.below(3), tree.logs.back().y)
                                          : std::max(std::ranges::min(tree.leaves, {}, &Pos::y).y - 1, lowest);
        for (const Pos log : tree.logs)
            for (const Pos way : shuffled(std::array{sides[1], south, sides[3]}, random))
                if (log.y == y && tree.site.isAir(log + way) && tree.site.isAir(log + way + south)) {
                    tree.site.set(log + way, nest);
                    return;
                }
    };
}

/// Returns the lowest logs and roots.
std::vector<Pos> baseOf(const Tree& tree)
{
    std::vector<Pos> base = tree.logs;
    base.insert(base.end(), tree.roots.begin(), tree.roots.end());
    std::erase_if(base, [lowest = std::ranges::min(base, {}, &Pos::y).y](Pos at) { return at.y != lowest; });
    return base;
}

void alterDisc(Site& site, Random& random, Pos middle, const StateProvider& ground)
{
    for (const Pos offset : Box::square(2))
        for (Pos at = middle.above(2) + offset; offset.squared() < 8 && at.y >= middle.y - 3; --at.y) {
            if (site.is(at, trait::soil)) {
                ground.place(site, random, at);
                break;
            }
            if (at.y < middle.y && !site.isAir(at))
                break;
        }
}

Decorator readAlterGround(Reader& reader, const Json& json)
{
    return [ground = reader.states(json["provider"])](const Tree& tree, Random& random) {
        for (const Pos base : baseOf(tree)) {
            for (const Pos corner : {Pos{-1, 0, -1}, Pos{2, 0, -1}, Pos{-1, 0, 2}, Pos{2, 0, 2}})
                alterDisc(tree.site, random, base + corner, ground);
            for (int n = 0; n < 5; ++n)
                if (const Pos at = anyBetween(random, {}, {7, 0, 7}); at.x % 7 == 0 || at.z % 7 == 0)
                    alterDisc(tree.site, random, base + at - Pos{3, 0, 3}, ground);
        }
    };
}

std::vector<Pos> readWays(const Json& list)
{
    std::vector<Pos> listed;
    for (const Json& way : list.list())
        listed.push_back(ways[wayOf(way)]);
    if (listed.empty())
        list.fail("it needs at least one direction");
    return listed;
}

Decorator readOnLeaves(Reader& reader, const Json& json)
{
    return [block = reader.states(json["block_provider"]), listed = readWays(json["directions"]),
            chance = chanceOf(json, "probability"), room = json["required_empty_blocks"].integer(1, 16),
            width = json["exclusion_radius_xz"].integer(0, 16),
            height = json["exclusion_radius_y"].integer(0, 16)](const Tree& tree, Random& random) {
        std::vector<Pos> placed;
        for (const Pos leaf : tree.leaves) {
            if (!happens(random, chance))
                continue;
            tree.site.spend(static_cast<int>(placed.size() / 8));
            const Pos way = anyOf(listed, random);
            const Pos at = leaf + way;
            bool fits = std::ranges::none_of(placed, [&](Pos other) {
                const Pos gap = other - at;
                return std::max(std::abs(gap.x), std::abs(gap.z)) <= width && std::abs(gap.y) <= height;
            });
            for (int n = 0; n < room && fits; ++n)
                fits = tree.site.isAir(at + way * n);
            if (fits)
                block.place(tree.site, random, placed.emplace_back(at));
        }
    };
}

Decorator readOnLogs(Reader& reader, const Json& json)
{
    return [block = reader.states(json["block_provider"]), listed = readWays(json["directions"]),
            chance = chanceOf(json, "probability")](const Tree& tree, Random& random) {
        for (const Pos log : tree.logs)
            if (const Pos at = log + anyOf(listed, random); happens(random, chance) && tree.site.isAir(at))
                block.place(tree.site, random, at);
    };
}

Decorator readOnGround(Reader& reader, const Json& json)
{
    const int radius = json.integerOr("radius", 2, 0, 256);
    return [block = reader.states(json["block_state_provider"]),
            tries = json.integerOr("tries", 128, 1, 16 * Reader::maxCount),
            reach = Pos{radius, json.integerOr("height", 1, 0, 256), radius}](const Tree& tree, Random& random) {
        Site& site = tree.site;
        const std::vector<Pos> base = baseOf(tree);
        Pos low = base.front();
        Pos high = low;
        for (const Pos at : base) {
            low = {std::min(low.x, at.x), at.y, std::min(low.z, at.z)};
            high = {std::max(high.x, at.x), at.y, std::max(high.z, at.z)};
        }
        // Only one of a column's layers can be its ground, so the tries at the others are skipped.
        const int layers = 2 * reach.y + 1;
        site.spend(tries / layers);
        for (int left = (tries + random.below(layers)) / layers; left > 0; --left) {
            Pos at = anyBetween(random, (low - reach).atY(low.y), (high + reach).atY(low.y));
            at.y = site.height(Heightmap::MotionWithoutLeaves, at);
            if (std::abs(at.y - 1 - low.y) <= reach.y && site.isAir(at) && site.is(at.below(), trait::sturdy))
                block.place(site, random, at);
        }
    };
}

Decorator readPaleMoss(Reader& reader, const Json& json)
{
    const std::string_view registry =
        reader.data.dataVersion() >= since::java263 ? "worldgen/feature" : "worldgen/configured_feature";
    const std::optional<Json> patchJson = reader.data.find(registry, "minecraft:pale_moss_patch");
    return [patch = patchJson ? &reader.feature(*patchJson) : nullptr, onGround = chanceOf(json, "ground_probability"),
            onLogs = chanceOf(json, "trunk_probability"), onLeaves = chanceOf(json, "leaves_probability"),
            strand = reader.block("pale_hanging_moss[tip=false]"),
            tip = reader.block("pale_hanging_moss[tip=true]")](const Tree& tree, Random& random) {
        Site& site = tree.site;
        if (patch != nullptr && happens(random, onGround))
            (*patch)(site, random, tree.logs.front().above());
        for (const auto& [part, chance] : {std::pair(&tree.logs, onLogs), std::pair(&tree.leaves, onLeaves)})
            for (Pos at : *part) {
                --at.y;
                if (!happens(random, chance) || !site.isAir(at))
                    continue;
                for (; site.isAir(at.below()) && random.flag(); --at.y)
                    site.set(at, strand);
                site.set(at, tip);
            }
    };
}

Decorator readCreakingHeart(Reader& reader, const Json& json)
{
    return [heart = reader.block("creaking_heart[creaking_heart_state=dormant,natural=true]"),
            chance = chanceOf(json, "probability")](const Tree& tree, Random& random) {
        if (!happens(random, chance))
            return;
        for (const Pos log : shuffled(tree.logs, random))
            if (std::ranges::all_of(ways, [&](Pos way) { return tree.site.is(log + way, trait::log); })) {
                tree.site.set(log, heart);
                return;
            }
    };
}

Decorator readShelfMushroom(Reader& reader, const Json& json)
{
    std::vector<std::vector<BlockId>> shelves;
    for (const BlockId aged : reader.withEach(reader.block("shelf_mushroom"), "age", 0, 1))
        shelves.push_back(facingSides(reader, aged));
    return [shelves, chance = chanceOf(json, "probability")](const Tree& tree, Random& random) {
        if (!happens(random, chance))
            return;
        for (const Pos log : tree.logs)
            if (const int way = random.below(4); log.y - tree.logs.front().y <= 4 && oneIn(random, 2) &&
                                                 tree.site.is(log, trait::log) && tree.site.isAir(log + sides[way]))
                tree.site.set(log + sides[way], anyOf(shelves, random)[way]);
    };
}

constexpr auto decoratorKinds = std::to_array<Kind<Decorator>>({
    {"trunk_vine", [](Reader& reader, const Json&) { return vinesOn(reader, &Tree::logs, 2.0f / 3, 1); }},
    {"leave_vine",
     [](Reader& reader, const Json& json) { return vinesOn(reader, &Tree::leaves, chanceOf(json, "probability"), 5); }},
    {"cocoa", readCocoa},
    {"beehive", readBeehive},
    {"alter_ground", readAlterGround},
    {"attached_to_leaves", readOnLeaves},
    {"attached_to_logs", readOnLogs},
    {"place_on_ground", readOnGround},
    {"pale_moss", readPaleMoss},
    {"creaking_heart", readCreakingHeart},
    {"shelf_mushroom", readShelfMushroom},
});

} // namespace

std::vector<Decorator> readDecorators(Reader& reader, const Json& list)
{
    std::vector<Decorator> decorators;
    for (const Json& json : list.list())
        decorators.push_back(kindOf(decoratorKinds, json, "tree decorator").read(reader, json));
    return decorators;
}

} // namespace terrane::worldgen::features
