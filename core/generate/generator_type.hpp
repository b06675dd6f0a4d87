#pragma once

#include "generate/instance.hpp"
#include "generate/plugin_abi.hpp"
#include "generate/recipe.hpp"

#include <functional>
#include <span>

namespace terrane {

/// The Minecraft save that a world's land comes from.
struct BaseSave {
    /// The save's folder or zip archive.
    std::filesystem::path source;
    /// The dimension as the user typed it.
    std::string dimension;
};

/// A generator plugin, before it is given a recipe.
struct GeneratorType {
    Plugin plugin;
    std::vector<SettingSpec> settings;

    /// Starts an instance for a recipe that `fit` returned. Throws if the generator does not start.
    std::function<std::unique_ptr<GeneratorInstance>(const GeneratorType&, const Recipe&)> start;

    /// Validates a generator's table, and returns a type whose instances run in this process.
    static Result<GeneratorType> read(Plugin plugin);

    /// Returns `recipe` with this generator and its default settings. The seed and height stay.
    Recipe adopt(Recipe recipe) const;
    /// Returns `recipe` with exactly this build's settings. Another build's value becomes the nearest valid one.
    Recipe fit(Recipe recipe) const;
    /// Returns the key of the first setting with that `TERRANE_SETTING_` type, or "".
    std::string keyOf(std::uint32_t declaredType) const;
    std::optional<BaseSave> baseSaveOf(const Recipe& recipe) const;
    /// Applies one `key=value`.
    Result<> assign(Settings& values, std::string_view assignment) const;
};

/// The generators that are installed.
class GeneratorCatalogue {
public:
    /// Returns false, and changes nothing, if that id and version are present already.
    bool add(GeneratorType type);
    /// Remembers a file that did not load, since it may hold a generator that is later found missing.
    void noteFailure(const std::filesystem::path& file, const Error& why);

    /// The types are sorted by id, and then newest first.
    std::span<const GeneratorType> all() const { return types_; }
    /// `name` is an id, which gives its newest version, or "id@version".
    Result<GeneratorType> named(std::string_view name) const;
    Result<GeneratorType> forRecipe(const Recipe& recipe) const;

private:
    /// Describes the failed file that is named after a generator, or else the first. Returns "" if none failed.
    std::string failureFor(std::string_view id) const;

    std::vector<GeneratorType> types_;
    std::vector<std::pair<std::filesystem::path, Error>> failures_;
};

} // namespace terrane
