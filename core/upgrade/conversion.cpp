#include "upgrade/conversion.hpp"

#include "base/text.hpp"
#include "formats/block_registry.hpp"

#include <array>
#include <ranges>

namespace terrane {

std::string Conversion::renamed(std::string id, std::span<const Rename> renames) const
{
    for (const auto& [version, before, after] : renames)
        if (upgradesPast(version) && vanillaName(id) == before)
            id = withNamespace(after);
    for (const auto& [version, before, after] : renames | std::views::reverse)
        if (downgradesPast(version) && vanillaName(id) == after)
            id = withNamespace(before);
    return id;
}

void Conversion::renameMembers(nbt::Value& compound, int change,
                               std::initializer_list<std::pair<std::string_view, std::string_view>> names) const
{
    for (const auto& [before, after] : names)
        if (upgradesPast(change))
            compound.rename(before, after);
        else if (downgradesPast(change))
            compound.rename(after, before);
}

std::string snakeCaseOf(std::string_view word)
{
    std::string result;
    for (const char letter : word)
        result += (letter >= 'A' && letter <= 'Z' && !result.empty() ? "_" : "") + lowered({&letter, 1});
    return result;
}

nbt::Value uuidOfText(std::string text)
{
    std::erase(text, '-');
    std::vector<std::int64_t> words;
    for (const auto part : text | std::views::chunk(8))
        words.push_back(parseNumber<std::uint32_t>(std::string_view(part), 16).value_or(0));
    return text.size() == 32 ? nbt::Value::array(nbt::Type::Ints, words) : nbt::Value();
}

nbt::Value operationNameOf(const nbt::Value& number)
{
    constexpr std::array operations{"add_value", "add_multiplied_base", "add_multiplied_total"};
    return nbt::Value::text(operations[std::clamp(number.asInteger(), 0, 2)]);
}

std::string withNamespace(std::string_view id)
{
    return id.contains(':') ? std::string(id) : std::format("minecraft:{}", id);
}

} // namespace terrane
