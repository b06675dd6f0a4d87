#pragma once

#include "generate/instance.hpp"
#include "generate/plugin_abi.hpp"
#include "generate/recipe.hpp"

#include <functional>
#include <span>

namespace terrane {

/// A generator plugin, before it is given a recipe.
struct GeneratorType {
    Plugin plugin;
    std::vector<SettingSpec> settings;

    /// Is given a recipe that fits, and aborts if it does not start.
    std::function<std::unique_ptr<GeneratorInstance>(const GeneratorType&, const Recipe&)> start;

    /// It runs in this process.
    static Result<GeneratorType> read(Plugin plugin);

    /// `recipe` with this generator and its default settings. The seed and height stay.
    Recipe adopt(Recipe recipe) const;
    /// `recipe` with exactly this build's settings. A value that another build left is kept as nearly as it can be.
    Recipe fit(Recipe recipe) const;
    /// Applies one `key=value`.
    Result<> assign(Settings& values, std::string_view assignment) const;
};

/// The generators that are installed.
class GeneratorCatalogue {
public:
    /// False, and no change, if it has that id and version already.
    bool add(GeneratorType type);
    /// Remembers a file that did not load, since it may hold a generator that is later found missing.
    void noteFailure(const std::filesystem::path& file, const Error& why);

    /// By id, then newest first.
    std::span<const GeneratorType> all() const { return types_; }
    /// `name` is an id, which gives its newest version, or "id@version".
    Result<GeneratorType> named(std::string_view name) const;
    Result<GeneratorType> forRecipe(const Recipe& recipe) const;

private:
    /// Describes the failed file that is named after a generator, or else the first. Empty if there is none.
    std::string failureFor(std::string_view id) const;

    std::vector<GeneratorType> types_;
    std::vector<std::pair<std::filesystem::path, Error>> failures_;
};

} // namespace terrane
