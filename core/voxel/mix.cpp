#include "voxel/mix.hpp"

#include "base/text.hpp"
#include "formats/states.hpp"

#include <terrane/random.hpp>

namespace terrane {
namespace {

/// The weight is 0 if the item has none.
Mix::Part parsePart(std::string_view item, const IsOwnBlock& isOwn)
{
    const std::size_t percent = item.substr(0, item.find('[')).find('%');
    if (percent == std::string_view::npos)
        return {valueOrThrow(parseTypedBlock(item, isOwn)), 0};
    const std::optional<double> weight = parseNumber<double>(item.substr(0, percent));
    if (!weight || *weight <= 0 || *weight > 1e9)
        throwError(ErrorCode::Invalid,
                   "{:?} has no weight above 0 before its %; a mix is written like 70% stone, 30% andesite", item);
    return {valueOrThrow(parseTypedBlock(item.substr(percent + 1), isOwn)), *weight};
}

} // namespace

Result<Block> parseTypedBlock(std::string_view text, const IsOwnBlock& isOwn)
{
    text = trimmed(text);
    if (text.ends_with('!'))
        return Block::parse(text.substr(0, text.size() - 1));
    std::string name(trimmed(text.substr(0, text.find('['))));
    std::ranges::replace(name, ' ', '_');
    const Result<Block> block = Block::parse(name.append(text.substr(std::min(text.find('['), text.size()))));
    if (!block || vanillaName(block->name()).empty())
        return Block::parse(text);
    const Result<> spelt = checkSpelling(StateText(block->state()));
    if (spelt || (isOwn && isOwn(*block)))
        return block;
    const std::string lower = lowered(text);
    const std::vector<std::string_view> words = split(lower, ' ');
    if (words.size() > 1 && std::ranges::all_of(words, [](std::string_view word) {
            return BlockRegistry::vanilla().latest(word) != nullptr;
        }))
        return failure(ErrorCode::Invalid, "a block has no spaces in its name; for several, write {}", joined(words));
    return std::unexpected(spelt.error());
}

std::string typedTextOf(Block block)
{
    const std::string_view state = block.state();
    return std::format("{}{}", shortName(state), checkSpelling(StateText(state)) ? "" : "!");
}

std::vector<std::string_view> splitBlockList(std::string_view text)
{
    std::vector<std::string_view> items;
    bool bracketed = false;
    for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size() && (text[at] != ',' || bracketed)) {
            bracketed = text[at] == '[' || (bracketed && text[at] != ']');
            continue;
        }
        if (const std::string_view item = trimmed(text.substr(start, at - start)); !item.empty())
            items.push_back(item);
        start = at + 1;
    }
    return items;
}

Result<Mix> Mix::parse(std::string_view text, const IsOwnBlock& isOwn)
{
    return attempt([&] {
        const std::vector<std::string_view> items = splitBlockList(text);
        if (items.empty() || items.size() > maxParts)
            throwError(ErrorCode::Invalid, "name a block, or a mix of up to {} such as 70% stone, 30% andesite",
                       maxParts);
        const std::vector<Part> typed(std::from_range, items | std::views::transform(std::bind_back(parsePart, isOwn)));
        const double given = std::ranges::fold_left(typed | std::views::transform(&Part::weight), 0.0, std::plus());
        const auto open = static_cast<double>(std::ranges::count(typed, 0.0, &Part::weight));
        if (open > 0 && given >= 100)
            throwError(ErrorCode::Invalid, "the weights in {:?} leave nothing of 100% for the blocks that have none",
                       text);

        Mix mix;
        mix.parts_.clear();
        for (const Part& part : typed) {
            auto same = std::ranges::find(mix.parts_, part.block, &Part::block);
            if (same == mix.parts_.end())
                same = mix.parts_.insert(same, {part.block, 0});
            same->weight += (part.weight > 0 ? part.weight : (100 - given) / open) / (open > 0 ? 100 : given);
        }
        return mix;
    });
}

Mix Mix::with(Block block) const
{
    Mix mix = *this;
    if (parts_.size() == maxParts || std::ranges::contains(parts_, block, &Part::block))
        return mix;
    const double share = 1 / static_cast<double>(parts_.size() + 1);
    for (Part& part : mix.parts_)
        part.weight *= 1 - share;
    mix.parts_.push_back({block, share});
    return mix;
}

std::string Mix::summary() const
{
    constexpr std::size_t maxNamed = 3;
    if (isAir())
        return {};
    std::vector<std::string> names;
    for (const Part& part : parts_ | std::views::take(maxNamed)) {
        std::string_view name = part.block.name();
        name.remove_prefix(name.starts_with("minecraft:") ? name.find(':') + 1 : 0);
        std::ranges::replace(names.emplace_back(name), '_', ' ');
    }
    if (parts_.size() > maxNamed)
        names.back() = std::format("{} more", parts_.size() - maxNamed + 1);
    return names.size() == 1 ? names.front()
                             : joined(names | std::views::take(names.size() - 1)) + " and " + names.back();
}

std::string Mix::text() const
{
    const auto textOf = [&](const Part& part) {
        return (parts_.size() > 1 ? std::format("{:.2g}% ", std::min(100 * part.weight, 99.0)) : "") +
               typedTextOf(part.block);
    };
    return joined(parts_ | std::views::transform(textOf));
}

Block Mix::atShare(double share) const
{
    for (const Part& part : parts_) {
        share -= part.weight;
        if (share < 0)
            return part.block;
    }
    return parts_.back().block;
}

Block Mix::at(glm::ivec3 voxel) const
{
    return parts_.size() == 1 ? parts_.front().block : atShare(sdk::Random(7, voxel.x, voxel.z, voxel.y).unit());
}

} // namespace terrane
