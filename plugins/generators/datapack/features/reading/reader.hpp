#pragma once

#include "datapack/data/providers.hpp"
#include "datapack/features/feature.hpp"

namespace terrane::worldgen::features {

/// Owns the features that have been read, which point to each other.
struct FeatureStore {
    std::deque<Feature> features;
    std::deque<PlacedFeature> placed;
};

/// Gives some states another value of one property. Any other state stays as it is.
class Variants {
public:
    Variants(Blocks& blocks, std::span<const BlockId> states, std::string_view property, std::string_view value);

    BlockId operator()(BlockId block) const
    {
        const auto found = std::ranges::find(pairs_, block, &std::pair<BlockId, BlockId>::first);
        return found == pairs_.end() ? block : found->second;
    }

private:
    std::vector<std::pair<BlockId, BlockId>> pairs_;
};

/// Reads features and their parts, in the form of any release.
class Reader {
public:
    static constexpr int maxDepth = 256, maxCount = 4096;

    Reader(GameData& gameData, Blocks& allBlocks, const Biomes& allBiomes, const Levels& landLevels,
           FeatureStore& store)
        : data(gameData), blocks(allBlocks), biomes(allBiomes), levels(landLevels), store_(store)
    {
    }

    /// Both take an id or the thing itself. What needs a mod is left out, with a warning.
    const Feature& feature(const Json& reference);
    const PlacedFeature& placed(const Json& reference);
    /// Reads a list of placed features, or a tag of them. The id of one that is written in place is empty.
    std::vector<std::pair<std::string, const PlacedFeature*>> placedList(const Json& set);

    Predicate predicate(const Json& json);
    /// Reads a key, or stands in for it with a set of blocks in the releases that lack it.
    Predicate predicateOr(const Json& json, std::string_view key, const BlockSet& fallback);
    StateProvider states(const Json& json);

    BlockId block(std::string_view state) { return blocks.add(state); }
    BlockId with(BlockId state, std::string_view property, std::string_view value)
    {
        return withProperty(blocks, state, property, value);
    }
    /// Returns a state with each of some values of a property.
    std::vector<BlockId> withEach(BlockId state, std::string_view property, std::span<const std::string_view> values);
    std::vector<BlockId> withEach(BlockId state, std::string_view property, int low, int high);
    /// Takes words with spaces between them: tags of which the first that exists counts, and more blocks.
    const BlockSet& setOf(std::string_view tags, std::string_view names = {})
    {
        return tagOrBlocks(data, blocks, tags, names);
    }
    /// Returns the default states of some blocks.
    std::vector<BlockId> statesIn(std::span<const std::string> names);

    /// The feature or placement that is being read notes its nature here.
    Feature& current() { return current_; }

    GameData& data;
    Blocks& blocks;
    const Biomes& biomes;
    const Levels levels;

private:
    void readFeature(const Json& json);
    void readPlaced(const Json& json, PlacedFeature& placed);
    /// Returns what `read` notes in `current`, or an empty feature if it meets a mod's type.
    Feature attempt(const Json& json, const std::function<void()>& read);
    void include(const Outline& part);

    FeatureStore& store_;
    std::map<const void*, const Feature*> features_;
    std::map<const void*, const PlacedFeature*> placed_;
    Feature current_;
    Nesting nesting_;
};

/// Tells how to read one type of a thing.
template <class Result>
struct Kind {
    std::string_view name;
    Result (*read)(Reader&, const Json&);
};

/// Leaves out the feature that is being read if the type is a mod's, and fails otherwise.
[[noreturn]] void rejectType(const Json& json, std::string_view what, std::span<const std::string_view> known);
/// Does the same for the value of a "predicate_type".
[[noreturn]] void rejectRuleTest(const Json& type);

/// Returns the entry for a value's type. `what` is like "trunk placer".
template <class Table>
const auto& kindOf(const Table& kinds, const Json& json, std::string_view what)
{
    const std::string_view type = json.type();
    for (const auto& kind : kinds)
        if (kind.name == type)
            return kind;
    std::vector<std::string_view> names;
    names.reserve(kinds.size());
    for (const auto& kind : kinds)
        names.push_back(kind.name);
    rejectType(json, what, names);
}

/// Reads a feature that is a class with a `place` function.
template <class Type>
Grow readAs(Reader& reader, const Json& json)
{
    return [feature = std::make_shared<const Type>(reader, json)](Site& site, Random& random, Pos at) {
        return feature->place(site, random, at);
    };
}

/// Reads a probability. The second form is for a key that may be missing.
float chanceOf(const Json& json, std::string_view key);
float chanceOf(const Json& json, std::string_view key, float fallback);
/// Reads [x, y, z].
Pos posOf(const Json& json, int reach);
/// Returns a direction's place in `ways`.
int wayOf(const Json& json);
/// Reads a number provider whose type may be a mod's.
IntProvider intsOf(const Json& json, int low, int high);
Predicate matching(const BlockSet& set);

Modifier readModifier(Reader& reader, const Json& json);

using FeatureKinds = std::span<const Kind<Grow>>;
FeatureKinds basaltKinds();
FeatureKinds caveKinds();
FeatureKinds dripstoneKinds();
FeatureKinds endKinds();
FeatureKinds geodeKinds();
FeatureKinds groundKinds();
FeatureKinds iceKinds();
FeatureKinds mushroomKinds();
FeatureKinds netherKinds();
FeatureKinds oreKinds();
FeatureKinds plantKinds();
FeatureKinds seaKinds();
FeatureKinds selectorKinds();
FeatureKinds treeKinds();

} // namespace terrane::worldgen::features
