#pragma once

#include "generator.h"
#include "noise.hpp"
#include "random.hpp"
#include "resources.hpp"

#include <string_view>

namespace terrane::sdk {

using Setting = TerraneSetting;

constexpr Setting makeSetting(std::uint32_t type, const char* key, const char* label, const char* initial,
                              const char* help)
{
    return {sizeof(Setting), type, key, label, help, initial, 0, 0, nullptr};
}

constexpr Setting integerSetting(const char* key, const char* label, const char* initial, int minimum, int maximum,
                                 const char* help)
{
    return {sizeof(Setting), TERRANE_SETTING_INTEGER, key, label, help, initial, 1.0 * minimum, 1.0 * maximum, nullptr};
}

constexpr Setting numberSetting(const char* key, const char* label, const char* initial, double minimum, double maximum,
                                const char* help)
{
    return {sizeof(Setting), TERRANE_SETTING_NUMBER, key, label, help, initial, minimum, maximum, nullptr};
}

constexpr Setting choiceSetting(const char* key, const char* label, const char* initial, const char* choices,
                                const char* help)
{
    return {sizeof(Setting), TERRANE_SETTING_CHOICE, key, label, help, initial, 0, 0, choices};
}

constexpr Setting toggleSetting(const char* key, const char* label, bool initial, const char* help)
{
    return makeSetting(TERRANE_SETTING_TOGGLE, key, label, initial ? "true" : "false", help);
}

constexpr Setting textSetting(const char* key, const char* label, const char* initial, const char* help)
{
    return makeSetting(TERRANE_SETTING_TEXT, key, label, initial, help);
}

constexpr Setting blockSetting(const char* key, const char* label, const char* initial, const char* help)
{
    return makeSetting(TERRANE_SETTING_BLOCK, key, label, initial, help);
}

/// `patterns` are like "*.png|*.tif".
constexpr Setting fileSetting(const char* key, const char* label, const char* patterns, const char* help)
{
    return {sizeof(Setting), TERRANE_SETTING_FILE, key, label, help, "", 0, 0, patterns};
}

constexpr Setting saveSetting(const char* key, const char* label, const char* help)
{
    return {sizeof(Setting), TERRANE_SETTING_SAVE, key, label, help, "", 0, 0, "level.dat|*.zip"};
}

constexpr Setting dimensionSetting(const char* key, const char* label, const char* help)
{
    return makeSetting(TERRANE_SETTING_DIMENSION, key, label, "overworld", help);
}

/// The value is the game's jar, or a folder that holds data/ and version.json.
constexpr Setting gameSetting(const char* key, const char* label, const char* help)
{
    return {sizeof(Setting), TERRANE_SETTING_GAME, key, label, help, "", 0, 0, "*.jar|version.json"};
}

/// The value has the full path of a folder or a zip on each line. Later packs cover earlier ones.
constexpr Setting packsSetting(const char* key, const char* label, const char* help)
{
    return makeSetting(TERRANE_SETTING_PACKS, key, label, "", help);
}

/// Puts a setting behind Advanced in the editor's forms.
constexpr Setting advanced(Setting setting)
{
    setting.flags |= TERRANE_SETTING_IS_ADVANCED;
    return setting;
}

/// The recipe that a generator is constructed from. generator.h says what each call does. A copy may be kept.
class Setup {
public:
    Setup(const TerraneSetup& setup, const TerraneNoiseAbility& noise) : setup_(&setup), noise_(&noise) {}

    int minY() const { return setup_->min_y; }
    int maxY() const { return setup_->max_y; }

    std::int64_t worldSeed() const { return setup_->seed; }
    /// Returns the world's seed mixed with a name, so that each use gets numbers of its own.
    std::uint64_t seed(std::string_view purpose) const
    {
        std::uint64_t bits = scramble(static_cast<std::uint64_t>(setup_->seed));
        for (const char letter : purpose)
            bits = scramble(bits + static_cast<unsigned char>(letter));
        return bits;
    }
    Noise noise(std::string_view purpose, const NoiseOptions& options) const
    {
        return {*noise_, static_cast<std::uint32_t>(seed(purpose)), options};
    }

    double number(const char* key) const { return setup_->number(setup_, key); }
    int integer(const char* key) const { return static_cast<int>(number(key)); }
    bool toggle(const char* key) const { return number(key) != 0; }
    const char* text(const char* key) const { return setup_->text(setup_, key); }

    TerraneBlock block(const char* state) const { return setup_->block(setup_, state); }
    /// Numbers a block, and gives it a look of the generator's own. The look's size is filled in.
    TerraneBlock block(const char* state, TerraneBlockLook look) const
    {
        look.size = sizeof(look);
        setup_->declare_look(setup_, state, &look);
        return block(state);
    }
    std::uint32_t biome(const char* id, std::uint32_t tint = 0) const
    {
        return setup_->declare_biome(setup_, id, tint);
    }

    void bounds(int x0, int z0, int x1, int z1) const { setup_->declare_bounds(setup_, x0, z0, x1, z1); }
    void watch(const char* path) const { setup_->watch(setup_, path); }
    void warn(const char* message) const
    {
        if (const auto call = copyTable<TerraneSetup>(setup_).warn)
            call(setup_, message);
    }
    const char* cacheFolder() const
    {
        const char* folder = copyTable<TerraneSetup>(setup_).cache_folder;
        return folder ? folder : "";
    }

    void watchTree(const char* folder) const { laterFunction(setup_, &TerraneSetup::watch_tree)(setup_, folder); }
    void proposeHeight(int minY, int maxY) const
    {
        if (const auto call = copyTable<TerraneSetup>(setup_).propose_height)
            call(setup_, minY, maxY);
    }
    void declareGameData(std::uint64_t digest, int dataVersion) const
    {
        laterFunction(setup_, &TerraneSetup::declare_game_data)(setup_, digest, dataVersion);
    }
    void farTolerance(int metres) const
    {
        if (const auto call = copyTable<TerraneSetup>(setup_).declare_far_tolerance)
            call(setup_, metres);
    }
    /// Returns the number that `Tile::show` takes.
    std::uint32_t field(const char* name, float low = 0, float high = 0) const
    {
        const auto call = copyTable<TerraneSetup>(setup_).declare_field;
        return call != nullptr ? call(setup_, name, low, high) : UINT32_MAX;
    }
    /// Throws once nobody wants the instance.
    void progress(double done) const
    {
        if (const auto call = copyTable<TerraneSetup>(setup_).progress; call != nullptr && !call(setup_, done))
            throw Failure("it was cancelled");
    }

    // These throw the reason for a failure.
    std::string_view read(const char* path) const
    {
        std::size_t length = 0;
        const char* bytes = obtain(&TerraneSetup::read_file, path, &length);
        return {bytes, length};
    }
    std::vector<const char*> files(const char* folder) const
    {
        std::vector<const char*> paths;
        for (const char* const* path = obtain(&TerraneSetup::list_files, folder); *path != nullptr; ++path)
            paths.push_back(*path);
        return paths;
    }
    Image image(const char* path, std::uint32_t kind = TERRANE_IMAGE_LEVELS) const
    {
        return Image(*obtain(&TerraneSetup::load_image, path, kind));
    }
    Object object(const char* path) const { return Object(*obtain(&TerraneSetup::load_object, path)); }
    Object object(const std::vector<TerraneObjectBox>& boxes) const
    {
        return Object(*obtain(&TerraneSetup::make_object, boxes.size(), boxes.data()));
    }
    Scatter scatter(std::string_view purpose, double spacing) const
    {
        return Scatter(*obtain(&TerraneSetup::make_scatter, spacing, seed(purpose)));
    }

private:
    template <class Made, class... Parameters>
    Made obtain(Made (*TerraneSetup::*field)(Parameters...), auto... arguments) const
    {
        const char* problem = "";
        const Made made = laterFunction(setup_, field)(setup_, arguments..., &problem);
        if (made == nullptr)
            throw Failure(problem);
        return made;
    }

    const TerraneSetup* setup_;
    const TerraneNoiseAbility* noise_;
};

} // namespace terrane::sdk
