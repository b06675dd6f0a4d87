#pragma once

#include "generate/plugin_abi.hpp"
#include "generate/recipe.hpp"

#include <span>

namespace terrane {

/// A generator plugin, before it is given a recipe.
struct GeneratorType {
    Plugin plugin;
    std::vector<SettingSpec> settings;

    static Result<GeneratorType> read(Plugin plugin);

    const TerraneGenerator& table() const { return *static_cast<const TerraneGenerator*>(plugin.table.get()); }

    /// `recipe` with this generator and its default settings. The seed and height stay.
    Recipe adopt(Recipe recipe) const;
    /// Applies one `key=value`.
    Result<> assign(Settings& values, std::string_view assignment) const;
};

/// The generators that are installed.
class GeneratorCatalogue {
public:
    /// False, and no change, if it has that id and version already.
    bool add(GeneratorType type);

    /// By id, then newest first.
    std::span<const GeneratorType> all() const { return types_; }
    Result<GeneratorType> newest(std::string_view id) const;
    Result<GeneratorType> forRecipe(const Recipe& recipe) const;

private:
    std::vector<GeneratorType> types_;
};

} // namespace terrane
