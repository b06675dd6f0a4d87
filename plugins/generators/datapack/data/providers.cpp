#include "datapack/data/providers.hpp"

#include <algorithm>

// NOLINTBEGIN(misc-no-recursion): A provider holds no references, so the parser limits the depth.

namespace terrane::worldgen {
namespace {

constexpr int farthestHeight = 1 << 14;

template <class Number>
Provider<Number> constantProvider(Number value)
{
    return {[value](Random&) { return value; }, value, value};
}

/// Before 1.20.5, a provider's keys lie under "value".
Json keysOf(const Json& json)
{
    return json.has("value") && json["value"].isObject() ? json["value"] : json;
}

IntProvider weightedProvider(const Json& list, const std::function<IntProvider(const Json&)>& read)
{
    const Weights weights(list);
    std::vector<IntProvider> parts;
    for (const Json& entry : list.list())
        parts.push_back(read(entry["data"]));
    const int low = std::ranges::min(parts, {}, &IntProvider::min).min;
    const int high = std::ranges::max(parts, {}, &IntProvider::max).max;
    return {[weights, parts](Random& random) { return parts[weights.pick(random)](random); }, low, high};
}

IntProvider trapezoidProvider(int low, int high, int plateau)
{
    return {[=](Random& random) {
                if (low > high || plateau >= high - low)
                    return random.between(low, high);
                const int slope = (high - low - plateau) / 2;
                const int first = random.between(0, high - low - slope);
                return low + first + random.between(0, slope);
            },
            low, std::max(low, high)};
}

IntProvider intProviderOf(const Json& json)
{
    constexpr int limit = 1 << 24;
    if (json.isNumber())
        return constantProvider(json.integer(-limit, limit));
    constexpr auto types =
        std::to_array<std::string_view>({"constant", "weighted_list", "uniform", "biased_to_bottom",
                                         "very_biased_to_bottom", "clamped", "clamped_normal", "trapezoid"});
    const std::string_view type = json.type();
    if (!std::ranges::contains(types, type))
        json.failUnknownType("number", types);
    if (type == "constant")
        return constantProvider(json["value"].integer(-limit, limit));
    const Json keys = keysOf(json);
    if (type == "weighted_list")
        return weightedProvider(keys["distribution"], intProviderOf);
    const int low = keys.either("min_inclusive", "min").integer(-limit, limit);
    const int high = keys.either("max_inclusive", "max").integer(low, limit);
    if (type == "trapezoid")
        return trapezoidProvider(low, high, keys.integerOr("plateau", 0, 0));
    IntProvider provider{[=](Random& random) { return random.between(low, high); }, low, high};
    if (type == "biased_to_bottom")
        provider.draw = [=](Random& random) { return low + random.below(random.below(high - low + 1) + 1); };
    else if (type == "very_biased_to_bottom")
        provider.draw = [=](Random& random) {
            return low + random.below(random.below(random.below(high - low + 1) + 1) + 1);
        };
    else if (type == "clamped")
        provider.draw = [=, source = intProviderOf(keys["source"])](Random& random) {
            return std::clamp(source(random), low, high);
        };
    else if (type == "clamped_normal")
        provider.draw = [=, mean = keys["mean"].number(), deviation = keys["deviation"].number()](Random& random) {
            return static_cast<int>(std::clamp<double>(mean + deviation * random.normal(), low, high));
        };
    return provider;
}

FloatProvider floatProviderOf(const Json& json)
{
    if (json.isNumber())
        return constantProvider(json.single());
    constexpr auto types = std::to_array<std::string_view>({"constant", "uniform", "trapezoid", "clamped_normal"});
    const std::string_view type = json.type();
    if (!std::ranges::contains(types, type))
        json.failUnknownType("number", types);
    if (type == "constant")
        return constantProvider(json["value"].single());
    const Json keys = keysOf(json);
    const float low = keys.either("min_inclusive", "min").single();
    const float high = keys.either("max_exclusive", "max").single();
    if (high < low)
        keys.fail("its maximum is less than its minimum");
    if (type == "uniform")
        return {[=](Random& random) { return random.single() * (high - low) + low; }, low, high};
    if (type == "trapezoid") {
        const float slope = (high - low - std::clamp(keys["plateau"].single(), 0.0f, high - low)) / 2;
        return {[=](Random& random) {
                    const float first = low + random.single() * (high - low - slope);
                    return first + random.single() * slope;
                },
                low, high};
    }
    return {[=, mean = keys["mean"].number(), deviation = keys["deviation"].number()](Random& random) {
                return static_cast<float>(std::clamp<double>(mean + deviation * random.normal(), low, high));
            },
            low, high};
}

template <class Number>
Provider<Number> limited(Provider<Number> provider, const Json& json, Number low, Number high)
{
    if (provider.min < low || provider.max > high)
        json.fail("it gives {} to {}, which is not within {} to {}", provider.min, provider.max, low, high);
    return provider;
}

} // namespace

int Levels::anchor(const Json& json) const
{
    const auto offset = [&](const char* key) { return json[key].integer(-farthestHeight, farthestHeight); };
    if (json.has("above_bottom"))
        return minY + offset("above_bottom");
    if (json.has("below_top"))
        return maxY() - offset("below_top");
    if (json.has("relative_to_sea_level"))
        return seaLevel + offset("relative_to_sea_level");
    return offset("absolute");
}

IntProvider readIntProvider(const Json& json, int low, int high)
{
    return limited(intProviderOf(json), json, low, high);
}

FloatProvider readFloatProvider(const Json& json, float low, float high)
{
    return limited(floatProviderOf(json), json, low, high);
}

IntProvider readHeightProvider(const Json& json, const Levels& levels)
{
    if (!json.has("type"))
        return constantProvider(levels.anchor(json));
    constexpr auto types = std::to_array<std::string_view>(
        {"constant", "weighted_list", "uniform", "biased_to_bottom", "very_biased_to_bottom", "trapezoid"});
    const std::string_view type = json.type();
    if (!std::ranges::contains(types, type))
        json.failUnknownType("height", types);
    if (type == "constant")
        return constantProvider(levels.anchor(json["value"]));
    if (type == "weighted_list")
        return weightedProvider(json["distribution"],
                                [&](const Json& part) { return readHeightProvider(part, levels); });
    const int low = levels.anchor(json["min_inclusive"]);
    const int high = levels.anchor(json["max_inclusive"]);
    if (type == "trapezoid")
        return trapezoidProvider(low, high, json.integerOr("plateau", 0, 0));
    if (type == "uniform")
        return {[=](Random& random) { return random.between(low, high); }, low, std::max(low, high)};
    const int inner = json.integerOr("inner", 1, 1, farthestHeight);
    if (high - low - inner + 1 <= 0)
        return constantProvider(low);
    if (type == "biased_to_bottom")
        return {[=](Random& random) { return low + random.below(random.below(high - low - inner + 1) + inner); }, low,
                high};
    return {[=](Random& random) {
                const auto within = [&](int from, int to) { return from >= to ? from : random.between(from, to); };
                return within(low, within(low, within(low + inner, high) - 1) - 1 + inner);
            },
            low, high};
}

Weights::Weights(const Json& list)
{
    std::int64_t sum = 0;
    for (const Json& entry : list.list()) {
        sum += entry.integerOr("weight", 1, 0);
        if (sum > INT32_MAX)
            list.fail("its weights add up to more than {}", INT32_MAX);
        sums_.push_back(static_cast<int>(sum));
    }
    if (sum == 0)
        list.fail("it needs an entry with a weight");
}

std::size_t Weights::pick(Random& random) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(sums_, random.below(sums_.back())) - sums_.begin());
}

} // namespace terrane::worldgen

// NOLINTEND(misc-no-recursion)
