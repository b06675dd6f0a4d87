#include "voxel/block.hpp"

#include "base/text.hpp"

#include <array>
#include <bit>
#include <map>
#include <mutex>

#include <unordered_map>

namespace terrane {
namespace {

class StateTable {
public:
    StateTable()
    {
        add("minecraft:air");
        add("");
    }

    std::uint32_t add(std::string_view state)
    {
        const std::scoped_lock lock(mutex_);
        if (const auto known = numbers_.find(state); known != numbers_.end())
            return known->second;
        const auto number = static_cast<std::uint32_t>(numbers_.size());
        const auto [page, index] = placeOf(number);
        if (index == 0)
            pages_[page].resize(std::size_t{1} << page);
        numbers_.emplace(pages_[page][index] = state, number);
        return number;
    }

    /// This takes no lock, since every worker calls it, and a state never moves once its number is known.
    std::string_view state(std::uint32_t number) const
    {
        const auto [page, index] = placeOf(number);
        return pages_[page][index];
    }

private:
    /// Each page is twice as long as the one before.
    static std::pair<int, std::uint32_t> placeOf(std::uint32_t number)
    {
        return {std::bit_width(number + 1) - 1, number + 1 - std::bit_floor(number + 1)};
    }

    std::mutex mutex_;
    std::array<std::vector<std::string>, 32> pages_;
    std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

StateTable& stateTable()
{
    static StateTable table;
    return table;
}

bool isWord(std::string_view text)
{
    return !text.empty() && text.find_first_of("[]=,") == std::string_view::npos &&
           std::ranges::none_of(text, [](unsigned char letter) { return letter <= ' '; });
}

Result<std::string> canonicalName(std::string_view text)
{
    if (!isWord(text))
        return failure(ErrorCode::Invalid, "a name such as oak_planks has no spaces, commas or brackets");
    std::string lower = lowered(text);
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos)
        lower.insert(0, text.starts_with('#') ? "color:" : "minecraft:");
    else if (colon == 0 || colon + 1 == text.size())
        return failure(ErrorCode::Invalid, "a name has text on both sides of its colon");
    if (lower.starts_with("color:") &&
        (lower.size() != 13 || lower[6] != '#' || lower.find_first_not_of("0123456789abcdef", 7) != std::string::npos))
        return failure(ErrorCode::Invalid, "a colour is written like color:#ff9900");
    return lower.starts_with("minecraft:") || lower.starts_with("color:") ? lower : std::string(text);
}

Result<std::string> canonicalProperties(std::string_view bracketed)
{
    if (!bracketed.ends_with(']'))
        return failure(ErrorCode::Invalid, "its properties do not end with ]");
    std::map<std::string_view, std::string_view> properties;
    for (const std::string_view property : split(trimmed(bracketed.substr(1, bracketed.size() - 2)), ',')) {
        const auto sides = split(property, '=');
        if (sides.size() != 2 || !isWord(sides[0]) || !isWord(sides[1]))
            return failure(ErrorCode::Invalid, "properties are written like [facing=east,half=top]");
        if (!properties.emplace(sides[0], sides[1]).second)
            return failure(ErrorCode::Invalid, "it sets {} twice", sides[0]);
    }
    std::string text;
    for (const auto& [key, value] : properties)
        text += std::format("{}{}={}", text.empty() ? '[' : ',', key, value);
    return text.empty() ? text : text + ']';
}

Result<std::string> canonicalState(std::string_view text)
{
    const std::size_t bracket = text.find('[');
    return canonicalName(trimmed(text.substr(0, bracket)))
        .and_then([&](const std::string& name) -> Result<std::string> {
            if (bracket == std::string_view::npos)
                return name;
            const std::string_view properties = text.substr(bracket);
            return canonicalProperties(name.starts_with("minecraft:") ? lowered(properties) : properties)
                .transform([&](const std::string& sorted) { return name + sorted; });
        });
}

} // namespace

Result<Block> Block::parse(std::string_view text)
{
    const auto tooLong = [] {
        return failure(ErrorCode::Invalid, "a block state is at most {} bytes long", maxStateLength);
    };
    if (text.size() > 2 * maxStateLength)
        return tooLong();
    const Result<std::string> state = canonicalState(trimmed(text));
    if (!state)
        return failure(state.error().code, "{:?} is not a block: {}", text, state.error().message);
    if (state->size() > maxStateLength)
        return tooLong();
    return Block(stateTable().add(*state));
}

std::string_view Block::state() const
{
    return stateTable().state(number_);
}

Block::Properties Block::properties() const
{
    Properties result;
    // A state is canonical, so each property is a bracket or a comma, a key, an equals sign and a value.
    std::string_view rest = state().substr(name().size());
    result.reserve(std::ranges::count(rest, '='));
    while (rest.size() > 1) {
        const std::size_t equals = rest.find('=');
        const std::size_t end = std::min(rest.find(',', equals), rest.size() - 1);
        result.emplace_back(rest.substr(1, equals - 1), rest.substr(equals + 1, end - equals - 1));
        rest.remove_prefix(end);
    }
    return result;
}

bool Block::isAir() const
{
    return *this == Block() || state() == "minecraft:cave_air" || state() == "minecraft:void_air";
}

} // namespace terrane
