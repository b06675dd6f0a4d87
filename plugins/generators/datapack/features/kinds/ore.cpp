#include "datapack/features/kinds/ore.hpp"

#include "datapack/features/reading/reader.hpp"

#include <cmath>

namespace terrane::worldgen::features {
namespace {

// NOLINTBEGIN(misc-no-recursion): A rule test holds no references, so the parser limits the depth.

OreTargets::Test readBlockTest(Reader& reader, const Json& json, std::string_view type, OreTargets& targets)
{
    float chance = 1;
    if (type == "random_block_match" || type == "random_blockstate_match") {
        type.remove_prefix(std::string_view("random_").size());
        chance = json["probability"].single();
        targets.isRandom = true;
    }
    if (type == "blockstate_match")
        return [chance, state = reader.blocks.read(json["block_state"])](BlockId block, int, Random& random) {
            return block == state && (chance >= 1 || happens(random, chance));
        };
    if (type != "block_match" && type != "tag_match")
        rejectRuleTest(json["predicate_type"]);
    const BlockSet& set =
        type == "tag_match" ? reader.blocks.tag(json["tag"].id()) : reader.blocks.readSet(json["block"]);
    return [chance, &set](BlockId block, int, Random& random) {
        return set.contains(block) && (chance >= 1 || happens(random, chance));
    };
}

OreTargets::Test readRuleTest(Reader& reader, const Json& json, OreTargets& targets)
{
    const std::string id = json["predicate_type"].id();
    const std::string_view type = vanillaName(id);
    if (type == "always_true")
        return [](BlockId, int, Random&) { return true; };
    if (type == "not")
        return [test = readRuleTest(reader, json["rule"], targets)](BlockId block, int y, Random& random) {
            return !test(block, y, random);
        };
    if (type == "any_of" || type == "all_of") {
        std::vector<OreTargets::Test> parts;
        for (const Json& part : json["rules"].list())
            parts.push_back(readRuleTest(reader, part, targets));
        return [parts, decisive = type == "any_of"](BlockId block, int y, Random& random) {
            return std::ranges::any_of(parts, [&](const auto& part) { return part(block, y, random) == decisive; }) ==
                   decisive;
        };
    }
    if (type == "height_match") {
        const int low = json["min_inclusive"].integer();
        const int high = json["max_inclusive"].integer();
        targets.borders.insert(targets.borders.end(), {low, high + 1});
        return [=](BlockId, int y, Random&) { return y >= low && y <= high; };
    }
    return readBlockTest(reader, json, type, targets);
}

// NOLINTEND(misc-no-recursion)

OreTargets readTargets(Reader& reader, const Json& json)
{
    OreTargets targets;
    for (const Json& target : json["targets"].list()) {
        OreTargets::Test test = readRuleTest(reader, target["target"], targets);
        targets.rules.emplace_back(std::move(test), reader.blocks.read(target["state"]));
    }
    std::vector<int>& borders = targets.borders;
    std::ranges::sort(borders);
    borders.erase(std::ranges::unique(borders).begin(), borders.end());
    targets.exposedLoss = chanceOf(json, "discard_chance_on_air_exposure", 0);
    return targets;
}

Grow readOre(Reader& reader, const Json& json)
{
    OreTargets targets = readTargets(reader, json);
    const auto ore = std::make_shared<const Ore>(std::move(targets), json["size"].integer(0, 64));
    reader.current().ore = ore.get();
    return [ore](Site& site, Random& random, Pos at) { return ore->place(site, random, at); };
}

Grow readScatteredOre(Reader& reader, const Json& json)
{
    return
        [targets = readTargets(reader, json), size = json["size"].integer(0, 64)](Site& site, Random& random, Pos at) {
            const int count = random.below(size + 1);
            for (int n = 0; n < count; ++n) {
                const auto scatter = [&] {
                    const double first = random.single();
                    return roundDown((first - random.single()) * std::min(n, 7) + 0.5);
                };
                targets.place(site, random, at + Pos{scatter(), scatter(), scatter()});
            }
            return true;
        };
}

Grow readSingleReplacement(Reader& reader, const Json& json)
{
    return [targets = readTargets(reader, json)](Site& site, Random& random, Pos at) {
        targets.place(site, random, at);
        return true;
    };
}

} // namespace

BlockId OreTargets::replacement(BlockId block, int y, Random& random) const
{
    for (const auto& [test, state] : rules)
        if (test(block, y, random))
            return state;
    return block;
}

bool OreTargets::place(Site& site, Random& random, Pos at) const
{
    const BlockId held = site.get(at);
    const BlockId block = replacement(held, at.y, random);
    if (block == held || (exposedLoss > 0 && happens(random, exposedLoss) &&
                          std::ranges::any_of(ways, [&](Pos way) { return site.isAir(at + way); })))
        return false;
    site.set(at, block);
    return true;
}

/// A blob is a row of balls, which are largest in its middle.
std::vector<Ore::Run> Ore::makeShape(double turn, Random& random) const
{
    constexpr int side = 2 * reach.x;
    std::array<std::uint32_t, static_cast<std::size_t>(side) * side> layers{};
    const Heading heading = Heading::of(turn);
    const int firstY = random.below(3) - 2;
    const int lastY = random.below(3) - 2;
    int widest = 0;
    for (int ball = 0; ball < size_; ++ball) {
        const double along = static_cast<double>(ball) / size_;
        const double x = heading.x * size_ / 8 * (1 - 2 * along) - 0.5;
        const double z = heading.z * size_ / 8 * (1 - 2 * along) - 0.5;
        const double y = firstY + (lastY - firstY) * along - 0.5 + reach.y;
        const double radius = ((Heading::of(along / 2).z + 1) * random.real() * size_ / 16 + 1) / 2;
        widest = std::max(widest, roundUp(std::max(std::abs(x), std::abs(z)) + radius));
        for (const Pos at :
             Box({roundUp(x - radius), 0, roundUp(z - radius)}, {roundDown(x + radius), 0, roundDown(z + radius)}))
            if (const double left = radius * radius - (at.x - x) * (at.x - x) - (at.z - z) * (at.z - z); left > 0) {
                const double half = std::sqrt(left);
                layers[at.x + reach.x + side * (at.z + reach.z)] |=
                    (2U << roundDown(y + half)) - (1U << roundUp(y - half));
            }
    }
    std::vector<Run> runs;
    const auto narrow = [](int number) { return static_cast<std::int16_t>(number); };
    for (const Pos at : Box::square(std::min(widest, reach.x - 1)))
        for (std::uint32_t left = layers[at.x + reach.x + side * (at.z + reach.z)]; left != 0;) {
            const int low = std::countr_zero(left);
            const int end = low + std::countr_one(left >> low);
            runs.push_back({narrow(at.x), narrow(at.z), narrow(low - reach.y), narrow(end - 1 - reach.y)});
            left &= ~0U << end;
        }
    return runs;
}

void Ore::prepare(const Traits& traits) const
{
    Random random = Random::modern(static_cast<std::uint64_t>(size_));
    // Small blobs vary more in their amount, so a fair sample takes more of them.
    const int count = std::clamp(1024 / std::max(size_, 1), 16, 256);
    for (int n = 0; n < count; ++n)
        for (const Run run : prepared_.shapes.emplace_back(makeShape((n + 0.5) / count / 2, random)))
            prepared_.width = std::max({prepared_.width, std::abs(run.x) + 1, std::abs(run.z) + 1});

    constexpr std::size_t maxBorders = 16;
    prepared_.isPlain = !targets_.isRandom && targets_.borders.size() <= maxBorders;
    for (std::size_t band = 0; prepared_.isPlain && band <= targets_.borders.size(); ++band) {
        const int y = band == 0 ? INT32_MIN : targets_.borders[band - 1];
        std::vector<BlockId>& table = prepared_.tables.emplace_back(traits.size());
        for (std::size_t number = 0; number < table.size(); ++number) {
            const auto block = static_cast<BlockId>(number);
            table[block] = targets_.replacement(block, y, random);
            const bool isRock = traits.is(block, trait::sturdy) && !traits.is(block, trait::soil);
            prepared_.isPlain &= table[block] == block || (isRock && traits.is(table[block], trait::sturdy));
        }
    }
    isPrepared_ = true;
}

const Ore::Prepared& Ore::prepared(const Traits& traits) const
{
    if (!isPrepared_)
        std::call_once(once_, [&] { prepare(traits); });
    return prepared_;
}

std::optional<OreBlob> Ore::choose(Site& site, Random& random, Pos at) const
{
    const int count = static_cast<int>(prepared(site.traits).shapes.size());
    const int form = random.below(4 * count);
    const int thickness = (size_ + 23) / 16;
    if (at.y - 2 - thickness > site.highestLand + 1 || at.y + reach.y < site.minY())
        return std::nullopt;
    return OreBlob{this, at, form};
}

bool Ore::place(Site& site, Random& random, Pos at) const
{
    bool isPlaced = false;
    if (const std::optional<OreBlob> blob = choose(site, random, at))
        forEachRun(*blob, [&](int x, int z, int low, int high) {
            for (int y = low; y <= high; ++y)
                isPlaced |= targets_.place(site, random, {x, y, z});
        });
    return isPlaced;
}

FeatureKinds oreKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"ore", readOre},
        {"scattered_ore", readScatteredOre},
        {"replace_single_block", readSingleReplacement},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
