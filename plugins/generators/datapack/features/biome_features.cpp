#include "datapack/features/biome_features.hpp"

namespace terrane::worldgen::features {
namespace {

/// The Plant brush puts this tree where the biome has none.
constexpr std::string_view plainOak = R"({"type": "tree",
  "trunk_placer": {"type": "straight_trunk_placer", "base_height": 4, "height_rand_a": 3, "height_rand_b": 0},
  "foliage_placer": {"type": "blob_foliage_placer", "radius": 2, "offset": 0, "height": 3},
  "trunk_provider": {"type": "simple_state_provider", "state": "oak_log"},
  "foliage_provider": {"type": "simple_state_provider", "state": "oak_leaves"},
  "dirt_provider": {"type": "simple_state_provider", "state": "dirt"},
  "minimum_size": {"type": "two_layers_feature_size"}, "decorators": []})";

std::vector<Json> stepsOf(const Biome& biome)
{
    std::vector<Json> steps = biome.json.has("features") ? biome.json["features"].list() : std::vector<Json>();
    if (steps.size() > BiomeFeatures::maxSteps)
        biome.json["features"].fail("it has more than the limit of {} steps", BiomeFeatures::maxSteps);
    return steps;
}

} // namespace

BiomeFeatures::BiomeFeatures(GameData& data, Blocks& blocks, const Biomes& biomes, const Levels& levels,
                             std::uint64_t seed)
{
    Reader reader(data, blocks, biomes, levels, store_);
    oak_ = &reader.feature(data.adopt("the Plant brush's oak", std::string(plainOak)));
    const RandomFactory salts = Random::modern(seed).factory();
    std::map<std::pair<int, const PlacedFeature*>, int> numbers;
    std::vector<std::vector<int>> listed;
    for (const Biome& biome : biomes.all()) {
        std::vector<int>& own = listed.emplace_back();
        const std::vector<Json> steps = stepsOf(biome);
        for (int step = 0; std::cmp_less(step, steps.size()); ++step)
            for (const auto& [id, placed] : reader.placedList(steps[step])) {
                const auto [number, isNew] = numbers.try_emplace({step, placed}, static_cast<int>(entries_.size()));
                if (isNew) {
                    const std::string name =
                        id.empty() ? std::format("feature {} of {}", own.size() + 1, biome.id) : id;
                    entries_.push_back({name, placed, step, salts.named(name).next() + static_cast<std::uint64_t>(step),
                                        std::vector<std::uint8_t>(biomes.all().size())});
                }
                if (std::exchange(entries_[number->second].biomes[listed.size() - 1], 1) == 0)
                    own.push_back(number->second);
            }
    }
    sortEntries(listed, data);
    describeBiomes(biomes);
}

void BiomeFeatures::sortEntries(const std::vector<std::vector<int>>& listed, GameData& data)
{
    std::vector<std::vector<int>> followers(entries_.size());
    std::vector<int> waitsFor(entries_.size());
    for (const std::vector<int>& own : listed)
        for (std::size_t at = 1; at < own.size(); ++at) {
            followers[own[at - 1]].push_back(own[at]);
            ++waitsFor[own[at]];
        }
    // Within a step, those come first that wait for no other. So biomes that disagree on an order still get one.
    const auto keyOf = [&](int entry) { return std::tuple(entries_[entry].step, waitsFor[entry] > 0, entry); };
    std::set<std::tuple<int, bool, int>> left;
    for (int entry = 0; std::cmp_less(entry, entries_.size()); ++entry)
        left.insert(keyOf(entry));
    std::vector<Entry> sorted;
    bool agree = true;
    while (!left.empty()) {
        const int entry = std::get<2>(left.extract(left.begin()).value());
        if (waitsFor[entry] > 0 && std::exchange(agree, false))
            data.warn(std::format("biomes list the same features in different orders, around {}; Minecraft stops at "
                                  "that with \"Feature order cycle found\"",
                                  entries_[entry].name));
        sorted.push_back(entries_[entry]);
        for (const int follower : followers[entry])
            if (left.erase(keyOf(follower)) != 0) {
                --waitsFor[follower];
                left.insert(keyOf(follower));
            }
    }
    entries_ = std::move(sorted);
}

void BiomeFeatures::describeBiomes(const Biomes& biomes)
{
    for (const Biome& biome : biomes.all()) {
        OfBiome own;
        own.hasSnowfall = biome.json.flagOr("has_precipitation", true);
        for (int number = 0; std::cmp_less(number, entries_.size()); ++number) {
            if (entries_[number].biomes[biomes_.size()] == 0)
                continue;
            const PlacedFeature& placed = *entries_[number].placed;
            own.freezes |= placed.feature->freezes;
            if (placed.feature->grow)
                own.all.push_back(number);
            if (placed.outline.hasStamps)
                own.stamped.push_back(number);
            own.hasTreeLine |= placed.outline.hasTrees && placed.outline.drawsHeight;
            if (placed.outline.hasTrees && own.tree == nullptr)
                own.tree = placed.feature;
        }
        biomes_.push_back(std::move(own));
    }
}

void BiomeFeatures::plantTrees(Site& site, const Ground& ground) const
{
    constexpr int tries = 24;
    site.task = {.name = "the Plant brush", .biomes = {}, .needsOpenSky = true};
    Random places = randomAt(~site.seed, site.corner().atY(0));
    for (int n = 0; n < tries; ++n) {
        Random random = Random::modern(places.next());
        Pos foot = site.corner() + anyBetween(random, {}, {15, 0, 15});
        if (!happens(random, site.treeGuide(foot)))
            continue;
        foot.y = site.height(Heightmap::Motion, foot);
        const BlockId base = site.get(foot.below());
        if (!site.traits.is(base, trait::earth) || site.traits.is(base, trait::fixed))
            continue;
        const Feature* tree = of(ground.biome(foot)).tree;
        if (tree == nullptr || (!(*tree)(site, random, foot) && !site.traits.is(base, trait::soil)))
            (*oak_)(site, random, foot);
    }
}

} // namespace terrane::worldgen::features
