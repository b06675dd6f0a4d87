#include "upgrade/conversion.hpp"

#include "formats/block_registry.hpp"

#include <ranges>

namespace terrane {

std::string Conversion::renamed(std::string id, std::span<const Rename> renames) const
{
    for (const auto& [version, before, after] : renames)
        if (makes(version) && vanillaName(id) == before)
            id = withNamespace(after);
    for (const auto& [version, before, after] : renames | std::views::reverse)
        if (undoes(version) && vanillaName(id) == after)
            id = withNamespace(before);
    return id;
}

void Conversion::renameMembers(nbt::Value& compound, int change,
                               std::initializer_list<std::pair<std::string_view, std::string_view>> names) const
{
    for (const auto& [before, after] : names)
        if (makes(change))
            compound.rename(before, after);
        else if (undoes(change))
            compound.rename(after, before);
}

std::string withNamespace(std::string_view id)
{
    return id.contains(':') ? std::string(id) : std::format("minecraft:{}", id);
}

} // namespace terrane
