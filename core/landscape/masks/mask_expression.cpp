// Stored worlds rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/masks/mask_expression.hpp"

#include "landscape/exact_math.hpp"
#include "landscape/masks/mask_parser.hpp"

#include <ranges>

namespace terrane {
namespace {

using Values = std::vector<float>;

Values valuesAt(const Sites& sites, const auto& valueOf)
{
    Values values(sites.size());
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = static_cast<float>(valueOf(at));
    return values;
}

/// Without corners, an image lies around 0,0 at one pixel a metre.
Area areaOfImage(const MaskTerm& term)
{
    const std::vector<double>& corners = term.numbers;
    if (!corners.empty())
        return Area::between({corners[0], corners[1]}, {corners[2], corners[3]});
    const glm::ivec2 size = term.file->image.get()->size();
    return {-(size / 2), size - size / 2 - 1};
}

Values imageValues(const MaskTerm& term, const Sites& sites)
{
    const Image& image = *term.file->image.get();
    const Area area = areaOfImage(term);
    return valuesAt(sites, [&](std::size_t at) {
        return clampToUnit(
            image.at((glm::dvec2(sites.places()[at] - area.min) + 0.5) / glm::dvec2(area.max - area.min + 1)));
    });
}

/// Tests each distinct key once.
template <class Key>
Values matchingValues(const Sites& sites, const auto& keyAt, const auto& matches)
{
    boost::unordered_flat_map<Key, bool> known;
    return valuesAt(sites, [&](std::size_t at) {
        const auto [entry, isNew] = known.try_emplace(keyAt(at));
        if (isNew)
            entry->second = matches(entry->first);
        return entry->second;
    });
}

/// Returns the values of a term that depends on the site's height.
Values valuesInSlice(const MaskTerm& term, Sites& sites, const Sites::Slice& slice)
{
    if (term.kind == MaskTerm::Kind::Height)
        return valuesAt(sites, [&](std::size_t) { return slice.y; });
    if (term.kind == MaskTerm::Kind::Block)
        return matchingValues<Block>(
            sites, [&](std::size_t at) { return slice.blocks[at]; },
            [&](Block block) { return term.blocks.matches(block); });
    return valuesAt(sites, [&, &spots = sites.spots()](std::size_t at) { return slice.y <= spots[at].water; });
}

Values valuesOf(const MaskTerm& term, Sites& sites, const Weigher& painted)
{
    using enum MaskTerm::Kind;
    if (sites.slice && (term.kind == Height || term.kind == Block || term.kind == Underwater))
        return valuesInSlice(term, sites, *sites.slice);
    const auto remembered = [&](const auto& compute) {
        Values& values = sites.remembered[&term];
        return values.empty() ? values = compute() : values;
    };
    const Places& places = sites.places();
    switch (term.kind) {
    case Height:
        return valuesAt(sites, [&spots = sites.spots()](std::size_t at) {
            return spots[at].hasGround() ? static_cast<float>(spots[at].ground) : std::nanf("");
        });
    case Slope: return sites.slopes();
    case WaterDistance: return sites.waterDistances(static_cast<int>(term.numbers.front()));
    case X: return valuesAt(sites, [&](std::size_t at) { return places.x[at]; });
    case Z: return valuesAt(sites, [&](std::size_t at) { return places.z[at]; });
    case Noise:
        return remembered([&] {
            return layerNoise(
                places.x, places.z, term.numbers.front(),
                static_cast<std::uint32_t>(1000 + (term.numbers.size() > 1 ? nearestInt(term.numbers.back()) : 0)));
        });
    case Image: return remembered([&] { return imageValues(term, sites); });
    case Biome:
        return matchingValues<std::uint32_t>(
            sites, [&spots = sites.spots()](std::size_t at) { return spots[at].biome; },
            [&](std::uint32_t biome) {
                return std::ranges::any_of(
                    term.names, [&](const std::string& name) { return isBiomeNamed(sites.biomes()[biome], name); });
            });
    case Block:
        return matchingValues<terrane::Block>(
            sites, [&spots = sites.spots()](std::size_t at) { return spots[at].top; },
            [&](terrane::Block block) { return term.blocks.matches(block); });
    case Underwater: return valuesAt(sites, [&spots = sites.spots()](std::size_t at) { return spots[at].isWet(); });
    case Painted: return remembered([&] { return painted(sites); });
    default: return valuesAt(sites, [&](std::size_t) { return term.numbers.front(); });
    }
}

/// Combines two values into the first. A comparison with NaN is false.
void combine(const MaskTerm& term, std::span<float> left, std::span<const float> right)
{
    using enum MaskTerm::Kind;
    const auto apply = [&](const auto& operation) {
        for (std::size_t at = 0; at < left.size(); ++at)
            left[at] = static_cast<float>(operation(left[at], right[at]));
    };
    const auto fade = static_cast<float>(term.numbers.empty() ? 0 : term.numbers.front());
    const auto compare = [&](const auto& sharply, const auto& softly) {
        if (fade > 0)
            apply([&](float one, float other) { return clampToUnit(softly((one - other) / fade)); });
        else
            apply(sharply);
    };
    const auto below = [](float excess) { return 0.5f - excess; };
    const auto above = [](float excess) { return 0.5f + excess; };
    switch (term.kind) {
    case And: apply([](float one, float other) { return std::min(one, other); }); break;
    case Or: apply([](float one, float other) { return std::max(one, other); }); break;
    case Less: compare(std::less(), below); break;
    case AtMost: compare(std::less_equal(), below); break;
    case Greater: compare(std::greater(), above); break;
    case AtLeast: compare(std::greater_equal(), above); break;
    case Equal: compare(std::equal_to(), [](float excess) { return 1 - 2 * std::abs(excess); }); break;
    default: compare(std::not_equal_to(), [](float excess) { return 2 * std::abs(excess); }); break;
    }
}

/// Holds the lowest and the highest value that a term can have.
using Range = std::array<float, 2>;

Range rangeOf(const MaskTerm& term, const Area& area, bool hasPaint)
{
    using enum MaskTerm::Kind;
    constexpr float endless = 1e30f;
    const auto between = [](auto low, auto high) { return Range{static_cast<float>(low), static_cast<float>(high)}; };
    switch (term.kind) {
    case Number: return between(term.numbers.front(), term.numbers.front());
    case X: return between(area.min.x, area.max.x);
    case Z: return between(area.min.y, area.max.y);
    case Painted: return between(0, hasPaint);
    case Image: return between(0, term.numbers.empty() || areaOfImage(term).touches(area));
    case Biome:
    case Block:
    case Underwater: return {0, 1};
    default: return {-endless, endless};
    }
}

} // namespace

MaskExpression::MaskExpression(std::string_view text, const FindFile& findFile, const IsOwnBlock& isOwn)
    : terms_(valueOrThrow(
          parseMask(text, isOwn).transform_error([](const MaskMistake& mistake) { return mistake.error; })))
{
    for (MaskTerm& term : terms_)
        if (term.kind == MaskTerm::Kind::Image)
            term.file = findFile(term.names.front());
}

std::vector<float> MaskExpression::weights(Sites& sites, const Weigher& painted) const
{
    std::vector<Values> stack;
    for (const MaskTerm& term : terms_) {
        if (term.kind < MaskTerm::Kind::Not) {
            stack.push_back(valuesOf(term, sites, painted));
        } else if (term.kind == MaskTerm::Kind::Not) {
            for (float& value : stack.back())
                value = 1 - value;
        } else {
            combine(term, stack[stack.size() - 2], stack.back());
            stack.pop_back();
        }
    }
    return std::move(stack.back());
}

bool MaskExpression::mayHoldIn(const Area& area, bool hasPaint) const
{
    using enum MaskTerm::Kind;
    std::vector<Range> stack;
    for (const MaskTerm& term : terms_) {
        if (term.kind < Not) {
            stack.push_back(rangeOf(term, area, hasPaint));
        } else if (term.kind == Not) {
            stack.back() = {1 - stack.back()[1], 1 - stack.back()[0]};
        } else {
            Range right = stack.back();
            stack.pop_back();
            Range& left = stack.back();
            // A comparison is at its extremes where one side is lowest and the other highest.
            if (term.kind > Or)
                std::swap(right[0], right[1]);
            combine(term, left, right);
            left = term.kind >= Equal ? Range{0, 1} : Range{std::ranges::min(left), std::ranges::max(left)};
        }
    }
    return stack.back()[1] > 0;
}

bool MaskExpression::readsLand() const
{
    using enum MaskTerm::Kind;
    return std::ranges::any_of(std::array{Height, Slope, WaterDistance, Biome, Block, Underwater, Painted},
                               [this](MaskTerm::Kind kind) { return uses(kind); });
}

int MaskExpression::waterReach() const
{
    double reach = 0;
    for (const MaskTerm& term : terms_)
        if (term.kind == MaskTerm::Kind::WaterDistance)
            reach = std::max(reach, term.numbers.front());
    return static_cast<int>(reach);
}

void MaskExpression::checkBiomes(std::span<const Biome> biomes) const
{
    for (const MaskTerm& term : terms_)
        if (term.kind == MaskTerm::Kind::Biome)
            for (const std::string& name : term.names)
                biomeNamed(biomes, name);
}

} // namespace terrane
