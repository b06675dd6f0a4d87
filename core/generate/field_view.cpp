#include "generate/field_view.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace terrane {
namespace {

std::string plainFieldName(std::string_view name)
{
    constexpr std::string_view usualNamespace = "minecraft:";
    std::string plain = lowered(name);
    if (const std::size_t at = plain.find(usualNamespace); at != std::string::npos)
        plain.erase(at, usualNamespace.size());
    return plain;
}

std::size_t placeOfField(const Generator& generator, std::string_view name)
{
    constexpr std::size_t maxListed = 20;
    const auto names = generator.declarations().fields | std::views::transform(&NamedField::name);
    if (const auto exact = std::ranges::find(names, name); exact != names.end())
        return static_cast<std::size_t>(exact - names.begin());
    const std::vector plain(std::from_range, names | std::views::transform(plainFieldName));
    const std::string wanted = plainFieldName(name);
    if (const auto like = std::ranges::find(plain, wanted); like != plain.end())
        return static_cast<std::size_t>(like - plain.begin());
    const std::string known = plain.size() > maxListed ? std::format("the nearest of its {} is {}", plain.size(),
                                                                     nearestSpelling(wanted, plain))
                                                       : "it has " + (plain.empty() ? "none" : joined(names));
    throwError(ErrorCode::NotFound, "the generator {} has no field {:?}; {}", generator.recipe().generator, name,
               known);
}

} // namespace

Colour Ramp::colourOf(float value) const
{
    // Both get steadily lighter or darker, so that they read the same to those who confuse red and green.
    constexpr std::array<Colour, 5> rising{0x2b1a5e, 0x2f5d9b, 0x27a08a, 0x9bd14b, 0xfff3a0};
    constexpr std::array<Colour, 5> diverging{0x1b3f94, 0x5f9fd6, 0xf2f0ea, 0xe88a52, 0x96141e};
    if (std::isnan(value))
        return noValue;
    const float share = (value - low) / (high - low);
    const float place = 4 * (std::isnan(share) ? 0.5f : std::clamp(share, 0.0f, 1.0f));
    const auto below = std::min(static_cast<std::size_t>(place), std::size_t{3});
    const std::array<Colour, 5>& stops = isDiverging ? diverging : rising;
    Colour colour = 0;
    for (const int shift : {0, 8, 16})
        colour |= static_cast<Colour>(std::lround(std::lerp(static_cast<float>(stops[below] >> shift & 255),
                                                            static_cast<float>(stops[below + 1] >> shift & 255),
                                                            place - static_cast<float>(below))))
                  << shift;
    return colour;
}

Ramp Ramp::over(std::vector<float> values)
{
    std::erase_if(values, [](float value) { return !std::isfinite(value); });
    if (values.empty())
        return {};
    const auto nth = [&](std::size_t place) {
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(place));
        return values[place];
    };
    const std::size_t ignored = values.size() / 500;
    const Ramp most{nth(ignored), nth(values.size() - 1 - ignored)};
    return most.low < most.high ? most : Ramp{nth(0), nth(values.size() - 1)};
}

FieldView FieldView::of(const Generator& generator, std::string_view name, glm::dvec2 centre, double radius)
{
    const std::vector<NamedField>& fields = generator.declarations().fields;
    const auto number = static_cast<std::uint32_t>(placeOfField(generator, trimmed(name)) + 1);
    const NamedField& field = fields[number - 1];
    if (field.low < field.high)
        return {number, {field.low, field.high}};
    const int step = 1 << std::clamp(std::ilogb(radius / 64), 0, 10);
    const glm::ivec2 first = glm::floor((centre - radius) / (1.0 * step * chunkSide));
    const glm::ivec2 last = glm::floor((centre + radius) / (1.0 * step * chunkSide));
    std::vector<float> values;
    forEachIn(Box{{first.x, 0, first.y}, {last.x, 0, last.y}}, [&](glm::ivec3 at) {
        values.append_range(
            valueOrThrow(generator.tile({.position = {at.x, at.z}, .step = step, .surfaceOnly = true, .field = number}))
                .fieldValues);
    });
    return {number, Ramp::over(std::move(values))};
}

void FieldView::tint(Tile& tile) const
{
    for (const auto& [surface, value] : std::views::zip(tile.surfaces, tile.fieldValues))
        surface.tint = ramp.colourOf(value);
    tile.biomeCells = {};
}

} // namespace terrane
