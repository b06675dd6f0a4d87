#include "datapack/features/reading/reader.hpp"
#include "datapack/noise/normal_noise.hpp"

// NOLINTBEGIN(misc-no-recursion): A provider holds no references, so the parser limits the depth.

namespace terrane::worldgen::features {
namespace {

std::vector<BlockId> readStateList(Reader& reader, const Json& list)
{
    std::vector<BlockId> states;
    for (const Json& state : list.list())
        states.push_back(reader.blocks.read(state));
    if (states.empty())
        list.fail("it needs at least one state");
    return states;
}

/// Keeps lists short where providers nest.
std::vector<BlockId> distinct(std::vector<BlockId> states)
{
    std::ranges::sort(states);
    states.erase(std::ranges::unique(states).begin(), states.end());
    return states;
}

/// Passes what a source gives through one of some changes.
StateProvider varied(const StateProvider& source, const std::vector<Variants>& changes,
                     const std::function<int(Random&)>& choose)
{
    std::vector<BlockId> states;
    for (const Variants& change : changes)
        for (const BlockId state : source.states)
            states.push_back(change(state));
    return {distinct(states), [=](Site& site, Random& random, Pos at) {
                const BlockId block = source(site, random, at);
                return changes[choose(random)](block);
            }};
}

StateProvider readWeighted(Reader& reader, const Json& json)
{
    std::vector<BlockId> states;
    for (const Json& entry : json["entries"].list())
        states.push_back(reader.blocks.read(entry["data"]));
    return {states, [states, weights = Weights(json["entries"])](Site&, Random& random, Pos) {
                return states[weights.pick(random)];
            }};
}

StateProvider readRandomBlock(Reader& reader, const Json& json)
{
    const std::vector<BlockId> states = reader.statesIn(reader.data.members("block", json["blocks"]));
    return {states, [states](Site& site, Random& random, Pos at) {
                return states.empty() ? site.get(at) : anyOf(states, random);
            }};
}

StateProvider readRotated(Reader& reader, const Json& json)
{
    const Json state = json["state"];
    const StateProvider source = state.has("type") ? reader.states(state) : StateProvider{{reader.blocks.read(state)}};
    const bool hasAxis =
        std::ranges::any_of(source.states, [&](BlockId block) { return !reader.blocks.state(block)["axis"].empty(); });
    constexpr std::array<std::string_view, 6> axes{"z", "x", "z", "x", "y", "y"};
    std::vector<Variants> turns;
    for (int way = 0; way < 6; ++way)
        if (!json.has("direction") || wayOf(json["direction"]) == way)
            turns.emplace_back(reader.blocks, source.states, hasAxis ? "axis" : "facing",
                               hasAxis ? axes[way] : wayNames[way]);
    return varied(source, turns,
                  [count = static_cast<int>(turns.size())](Random& random) { return random.below(count); });
}

StateProvider readRandomizedInt(Reader& reader, const Json& json)
{
    const StateProvider source = reader.states(json["source"]);
    const IntProvider values = intsOf(json["values"], 0, 255);
    std::vector<Variants> changes;
    for (int value = values.min; value <= values.max; ++value)
        changes.emplace_back(reader.blocks, source.states, json["property"].text(), std::to_string(value));
    return varied(source, changes, [values](Random& random) { return values(random) - values.min; });
}

StateProvider readRules(Reader& reader, const Json& json)
{
    std::vector<std::pair<Predicate, StateProvider>> rules;
    if (json.has("rules"))
        for (const Json& rule : json["rules"].list()) {
            Predicate test = reader.predicate(rule["if_true"]);
            rules.emplace_back(std::move(test), reader.states(rule["then"]));
        }
    if (json.has("fallback"))
        rules.emplace_back([](Site&, Pos) { return true; }, reader.states(json["fallback"]));
    std::vector<BlockId> states;
    for (const auto& [test, provider] : rules)
        states.insert(states.end(), provider.states.begin(), provider.states.end());
    return {distinct(states), [rules](Site& site, Random& random, Pos at) {
                for (const auto& [test, provider] : rules)
                    if (test(site, at))
                        return provider(site, random, at);
                return site.get(at);
            }};
}

/// A noise that chooses among states. It has a seed of its own, so it is the same in every world.
class StateNoise {
public:
    StateNoise(const Json& json, std::string_view noiseKey, std::string_view scaleKey)
        : noise_(std::make_shared<NormalNoise>(json[noiseKey], Random::legacy(seedOf(json)))),
          scale_(json[scaleKey].number(0, 1e6))
    {
    }

    double at(Pos place) const { return noise_->at(place.x * scale_, place.y * scale_, place.z * scale_); }
    int pick(Pos place, std::size_t count) const
    {
        return static_cast<int>(std::clamp((1 + at(place)) / 2, 0.0, 0.9999) * static_cast<double>(count));
    }

private:
    static std::uint64_t seedOf(const Json& json)
    {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(json["seed"].number(), -9e18, 9e18)));
    }

    std::shared_ptr<const NormalNoise> noise_;
    double scale_;
};

StateProvider readNoisy(Reader& reader, const Json& json)
{
    const std::vector<BlockId> states = readStateList(reader, json["states"]);
    return {states, [states, noise = StateNoise(json, "noise", "scale")](Site&, Random&, Pos at) {
                return states[noise.pick(at, states.size())];
            }};
}

StateProvider readDualNoise(Reader& reader, const Json& json)
{
    const std::vector<BlockId> states = readStateList(reader, json["states"]);
    const Json variety = json["variety"];
    const std::vector<Json> ends =
        variety.isObject() ? std::vector{variety["min_inclusive"], variety["max_inclusive"]} : variety.oneOrMany();
    if (ends.empty())
        variety.fail("it needs a least and a greatest number");
    const int least = ends.front().integer(1, 64);
    const int most = ends.back().integer(least, 64);
    return {states, [=, fast = StateNoise(json, "noise", "scale"),
                     slow = StateNoise(json, "slow_noise", "slow_scale")](Site&, Random&, Pos at) {
                // The slow noise chooses a few kinds for a whole meadow, and the fast one chooses among those.
                const int kind = fast.pick(at, least + slow.pick(at, most - least + 1));
                return states[slow.pick(at + Pos{54545, 0, 34234} * kind, states.size())];
            }};
}

StateProvider readNoiseThreshold(Reader& reader, const Json& json)
{
    const BlockId usual = reader.blocks.read(json["default_state"]);
    const std::vector<BlockId> low = readStateList(reader, json["low_states"]);
    const std::vector<BlockId> high = readStateList(reader, json["high_states"]);
    std::vector<BlockId> states = low;
    states.insert(states.end(), high.begin(), high.end());
    states.push_back(usual);
    return {states, [=, noise = StateNoise(json, "noise", "scale"), threshold = json["threshold"].number(),
                     chance = chanceOf(json, "high_chance")](Site&, Random& random, Pos at) {
                if (noise.at(at) < threshold)
                    return anyOf(low, random);
                return happens(random, chance) ? anyOf(high, random) : usual;
            }};
}

constexpr auto providerKinds = std::to_array<Kind<StateProvider>>({
    {"simple_state_provider",
     [](Reader& reader, const Json& json) { return StateProvider{{reader.blocks.read(json["state"])}}; }},
    {"weighted_state_provider", readWeighted},
    {"random_block_provider", readRandomBlock},
    {"rotated_block_provider", readRotated},
    {"randomized_int_state_provider", readRandomizedInt},
    {"rule_based_state_provider", readRules},
    {"noise_provider", readNoisy},
    {"dual_noise_provider", readDualNoise},
    {"noise_threshold_provider", readNoiseThreshold},
});

} // namespace

StateProvider Reader::states(const Json& json)
{
    // Before 26.1, rules had no type.
    if (!json.has("type") && json.has("fallback"))
        return readRules(*this, json);
    return kindOf(providerKinds, json, "block state provider").read(*this, json);
}

} // namespace terrane::worldgen::features

// NOLINTEND(misc-no-recursion)
