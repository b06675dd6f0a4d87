#pragma once

#include "base/parallel.hpp"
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

/// What Minecraft needs to make the same land as a generator.
struct GameSetup {
    /// The jar, or the folder that holds its data.
    std::filesystem::path game;
    /// Later packs cover earlier ones.
    std::vector<std::filesystem::path> packs;
    /// The dimension's full id.
    std::string dimension;
};

class Object;

/// Returns where one start of a generator reports its progress, and how it is cancelled.
using StartControl = std::function<JobControl()>;

/// A generator plugin, before it is given a recipe.
struct GeneratorType {
    Plugin plugin;
    std::vector<SettingSpec> settings;

    /// Starts an instance for a recipe that `fit` returned. Throws if the generator does not start.
    std::function<std::unique_ptr<GeneratorInstance>(const GeneratorType&, const Recipe&)> start;
    StartControl startControl = [] { return JobControl(); };
    /// Reads a schematic or a model for the generator, or throws. The readers of those formats lie above this folder.
    Object (*readObject)(const std::filesystem::path& file, const Warn& warn) = nullptr;
    /// The user's home folder, where `~` leads and where the game is looked for. It may be empty.
    std::filesystem::path home{};

    /// Validates a generator's table, and returns a type whose instances run in this process.
    static Result<GeneratorType> read(Plugin plugin);

    /// Returns `recipe` with this generator and its default settings. The seed and height stay.
    Recipe adopt(Recipe recipe) const;
    /// Returns `recipe` with exactly this build's settings. Another build's value becomes the nearest valid one.
    Recipe fit(Recipe recipe) const;
    /// Returns the key of the first setting with that `TERRANE_SETTING_` type, or "".
    std::string keyOf(std::uint32_t declaredType) const;
    std::optional<BaseSave> baseSaveOf(const Recipe& recipe) const;
    /// Returns a value if the whole land is the game's own, which it is not with a save.
    std::optional<GameSetup> gameSetupOf(const Recipe& recipe) const;
    /// Text means what it does in Minecraft if the generator has a game setting.
    std::int64_t seedOf(std::string_view text) const;
    /// Applies one `key=value`.
    Result<> assign(Settings& values, std::string_view assignment) const;
};

/// The generators that are installed.
class GeneratorCatalogue {
public:
    /// If that id and version are present already, this changes nothing, and returns their plugin. Otherwise it returns
    /// null.
    const Plugin* add(GeneratorType type);
    /// Remembers a file that did not load, since it may hold a generator that is later found missing.
    void noteFailure(const std::filesystem::path& file, const Error& why);

    void controlStartsWith(const StartControl& control);

    /// The types are sorted by id, and then newest first.
    std::span<const GeneratorType> all() const { return types_; }
    /// `name` is an id, which gives its newest version, or "id@version".
    Result<GeneratorType> named(std::string_view name) const;
    Result<GeneratorType> forRecipe(const Recipe& recipe) const;
    /// Returns the generator that has taken a missing one's place: in the file that last held it, if that is known, or
    /// in a file that is named after it. Returns null if there is none, or if the id is installed.
    const GeneratorType* successorOf(std::string_view id, const std::filesystem::path& lastFile = {}) const;

private:
    /// Describes the failed file that is named after a generator, or else the first. Returns "" if none failed.
    std::string failureFor(std::string_view id) const;

    std::vector<GeneratorType> types_;
    std::vector<std::pair<std::filesystem::path, Error>> failures_;
};

} // namespace terrane
