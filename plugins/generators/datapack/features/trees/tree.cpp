#include "datapack/features/trees/tree.hpp"

#include "datapack/features/stamps.hpp"

namespace terrane::worldgen::features {
namespace {

/// A leaf's mark is this until it is found, and then its distance.
constexpr int unreachedLeaf = 7;

void decorateTree(Tree& tree, std::span<const Decorator> decorators, Random& random)
{
    if (decorators.empty() || tree.logs.empty())
        return;
    std::ranges::stable_sort(tree.logs, {}, &Pos::y);
    for (const Decorator& decorator : decorators) {
        tree.site.spend();
        decorator(tree, random);
    }
}

/// Says how much room a trunk needs around it, at each height.
class Clearance {
public:
    explicit Clearance(const Json& json)
    {
        constexpr auto types =
            std::to_array<std::string_view>({"two_layers_feature_size", "three_layers_feature_size"});
        if (!std::ranges::contains(types, json.type()))
            rejectType(json, "feature size", types);
        const bool hasMiddle = json.type() == types[1];
        limit_ = json.integerOr("limit", 1, 0, 81);
        lower_ = json.integerOr("lower_size", 0, 0, 16);
        upper_ = json.integerOr("upper_size", 1, 0, 16);
        middle_ = hasMiddle ? json.integerOr("middle_size", 1, 0, 16) : upper_;
        upperLimit_ = json.integerOr("upper_limit", 1, 0, 80);
        shortest_ = json.integerOr("min_clipped_height", INT32_MAX, 0, 80);
    }

    /// Returns the height that a tree can have, if it can grow at all. `obstacle` may be air for none.
    std::optional<int> fit(const Tree& tree, Pos foot, int height, BlockId obstacle) const
    {
        for (int y = 0; y <= height + 1; ++y) {
            const int above = y >= height - upperLimit_ ? upper_ : middle_;
            for (const Pos offset : Box::square(y < limit_ ? lower_ : above))
                if (const Pos at = foot.above(y) + offset;
                    !tree.site.isAir(at) && (!tree.isFree(at) || tree.site.holds(at, obstacle)))
                    return y - 2 >= shortest_ ? std::optional(y - 2) : std::nullopt;
        }
        return height;
    }

private:
    int limit_, lower_, middle_, upper_, upperLimit_, shortest_;
};

class Species {
public:
    Species(Reader& reader, const Json& json)
        : timber_(reader, json),
          trunk_(readTrunk(reader, json["trunk_placer"])),
          crown_(readCrown(reader, json["foliage_placer"])),
          clearance_(json["minimum_size"]),
          baseHeight_(json["trunk_placer"]["base_height"].integer(0, 32)),
          extraA_(json["trunk_placer"]["height_rand_a"].integer(0, 24)),
          extraB_(json["trunk_placer"]["height_rand_b"].integer(0, 24)),
          obstacle_(json.flagOr("ignore_vines", false) ? air : reader.block("vine"))
    {
        if (json.has("root_placer"))
            roots_ = readRoots(reader, json["root_placer"]);
        if (json.has("decorators"))
            decorators_ = readDecorators(reader, json["decorators"]);
        if (json["trunk_placer"].has("can_grow_through"))
            timber_.passable = &reader.blocks.readSet(json["trunk_placer"]["can_grow_through"]);
    }

    bool grow(Site& site, Random& random, Random* details, Pos foot) const
    {
        int wanted = baseHeight_ + random.below(extraA_ + 1);
        wanted += random.below(extraB_ + 1);
        const Pos trunkFoot = roots_ ? foot.above(roots_->lift(random)) : foot;
        if (std::min(foot.y, trunkFoot.y) <= site.minY() || std::max(foot.y, trunkFoot.y) + wanted > site.maxY())
            return false;
        Tree tree(site, random, timber_);
        const std::optional<int> height = clearance_.fit(tree, trunkFoot, wanted, obstacle_);
        if (!height || (roots_ && !roots_->grow(tree, foot, trunkFoot)))
            return false;
        trunk_(tree, trunkFoot, *height);
        crown_(tree, wanted);
        tree.finishLeaves();
        if (details != nullptr)
            decorateTree(tree, decorators_, *details);
        return !tree.logs.empty() || !tree.leaves.empty();
    }

private:
    Timber timber_;
    Trunk trunk_;
    Crown crown_;
    Clearance clearance_;
    int baseHeight_, extraA_, extraB_;
    BlockId obstacle_;
    std::optional<Roots> roots_;
    std::vector<Decorator> decorators_;
};

Grow readTree(Reader& reader, const Json& json)
{
    const auto species = std::make_shared<const Species>(reader, json);
    return withStamps(reader,
                      [species](Site& site, Random& form, Random* details, Pos foot) {
                          return species->grow(site, form, details, foot);
                      },
                      {.ground = reader.block("grass_block"), .isTree = true});
}

/// A stump, and a log that lies near it.
class FallenTree {
public:
    FallenTree(Reader& reader, const Json& json)
        : timber_(reader, json),
          length_(intsOf(json["log_length"], 0, 16)),
          onStump_(readDecorators(reader, json["stump_decorators"])),
          onLog_(readDecorators(reader, json["log_decorators"]))
    {
    }

    bool place(Site& site, Random& random, Pos foot) const
    {
        if (site.isShaded(foot) || isCleared(site, foot))
            return false;
        Tree stump(site, random, timber_);
        stump.forceLog(foot, up);
        decorateTree(stump, onStump_, random);

        Tree fallen(site, random, timber_);
        const Pos way = anySide(random);
        const int length = length_(random) - 2;
        Pos start = foot.above() + way * (2 + random.below(2));
        for (int n = 0; n < 6 && !(fallen.hasRoom(start) && site.is(start.below(), trait::sturdy)); ++n)
            --start.y;
        for (int n = 0, gap = 0; n < length; ++n) {
            gap = site.is((start + way * n).below(), trait::sturdy) ? 0 : gap + 1;
            if (gap > 2 || !fallen.hasRoom(start + way * n))
                return true;
        }
        for (int n = 0; n < length; ++n)
            fallen.forceLog(start + way * n, way);
        decorateTree(fallen, onLog_, random);
        return true;
    }

private:
    Timber timber_;
    IntProvider length_;
    std::vector<Decorator> onStump_, onLog_;
};

} // namespace

Timber::Timber(Reader& reader, const Json& json)
    : trunk(reader.states(json["trunk_provider"])),
      foliage(json.has("foliage_placer") ? reader.states(json["foliage_provider"]) : trunk),
      alongX(reader.blocks, trunk.states, "axis", "x"),
      alongZ(reader.blocks, trunk.states, "axis", "z")
{
    if (json.has("below_trunk_provider") || json.has("dirt_provider"))
        dirt = reader.states(json.either("below_trunk_provider", "dirt_provider"));
    if (!json.has("below_trunk_provider") && !json.flagOr("force_dirt", false))
        keptGround = &reader.setOf(
            "", "dirt coarse_dirt podzol rooted_dirt moss_block pale_moss_block mud muddy_mangrove_roots");
}

Tree::Tree(Site& place, Random& form, const Timber& timber) : site(place), random(form), timber_(timber)
{
    site.prepareMarks();
}

bool Tree::isFree(Pos at) const
{
    const BlockId block = site.get(at);
    return site.traits.is(block, trait::yields | trait::log) ||
           (timber_.passable != nullptr && timber_.passable->contains(block));
}

void Tree::addDirt(Pos at)
{
    const BlockId held = site.get(at);
    if (!timber_.dirt || (timber_.keptGround != nullptr && timber_.keptGround->contains(held)))
        return;
    if (const BlockId block = (*timber_.dirt)(site, random, at); block != held) {
        site.set(at, block);
        logs.push_back(at);
    }
}

bool Tree::addLog(Pos at, Pos way)
{
    if (!hasRoom(at) && (timber_.passable == nullptr || !timber_.passable->contains(site.get(at))))
        return false;
    forceLog(at, way);
    return true;
}

void Tree::forceLog(Pos at, Pos way)
{
    BlockId block = timber_.trunk(site, random, at);
    if (way.x != 0 || way.z != 0)
        block = std::abs(way.x) >= std::abs(way.z) ? timber_.alongX(block) : timber_.alongZ(block);
    site.set(at, block);
    if (std::uint8_t* mark = site.mark(at))
        *mark = 0;
    if (wood_.empty()) {
        wood_.reserve(256);
        logs.reserve(32);
    }
    logs.push_back(at);
    wood_.push_back(at);
}

bool Tree::addLeaf(Pos at)
{
    std::uint8_t* mark = site.mark(at);
    if (mark == nullptr || *mark != 0)
        return mark != nullptr;
    const BlockId held = site.get(at);
    const bool isPersistent = site.traits.is(held, trait::leaves) && !site.traits.is(held, trait::decays);
    if (!site.traits.is(held, trait::yields) || isPersistent)
        return false;
    *mark = unreachedLeaf;
    if (leaves.empty())
        leaves.reserve(256);
    leaves.push_back(at);
    return true;
}

bool Tree::hasLeaf(Pos at) const
{
    const std::uint8_t* mark = site.mark(at);
    return mark != nullptr && *mark != 0;
}

void Tree::finishLeaves()
{
    std::vector<Pos>& reached = wood_;
    std::size_t next = 0;
    for (int distance = 1; distance < unreachedLeaf; ++distance)
        for (const std::size_t end = reached.size(); next < end; ++next)
            for (const Pos way : ways)
                if (std::uint8_t* mark = site.mark(reached[next] + way); mark != nullptr && *mark == unreachedLeaf) {
                    *mark = static_cast<std::uint8_t>(distance);
                    reached.push_back(reached[next] + way);
                }

    const Traits& traits = site.traits;
    std::erase_if(leaves, [&](Pos at) {
        int distance = std::exchange(*site.mark(at), 0);
        if (distance == 0)
            return true;
        const BlockId held = site.get(at);
        if (traits[held].distance != 0)
            distance = std::min<int>(distance, traits[held].distance);
        const BlockId block = traits[timber_.foliage(site, random, at)].atDistance[distance - 1];
        if (distance == unreachedLeaf && traits.is(block, trait::decays))
            return true;
        site.set(at, traits.is(held, trait::water) ? traits[block].wet : traits[block].dry);
        return false;
    });
}

FeatureKinds treeKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({{"tree", readTree}, {"fallen_tree", readAs<FallenTree>}});
    return kinds;
}

} // namespace terrane::worldgen::features
