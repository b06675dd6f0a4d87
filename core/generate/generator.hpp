#pragma once

#include "generate/generator_type.hpp"
#include "landscape/landscape.hpp"
#include <limits>
#include <map>
#include <mutex>
#include <set>

namespace terrane {

struct Spawn {
    /// The voxel that a user's feet are in.
    glm::ivec3 voxel;
    float yaw;
};

/// A tile's ground, by pillar.
using Grounds = std::array<std::int16_t, chunkArea>;
inline constexpr std::int16_t noGround = std::numeric_limits<std::int16_t>::min();

/// One build of a generator plugin, running one recipe, under one landscape. Any thread.
class Generator : public std::enable_shared_from_this<Generator> {
public:
    static Result<std::shared_ptr<const Generator>> create(const GeneratorType& type, const Recipe& recipe);
    static Result<std::shared_ptr<const Generator>> create(const GeneratorCatalogue& catalogue, const Recipe& recipe);
    /// Generates nothing, so that a world's edits can be shown without its generator.
    static std::shared_ptr<const Generator> standIn(const Recipe& recipe);
    /// Fails every tile with that reason, so that work which depends on the land is refused and other work goes on.
    static std::shared_ptr<const Generator> unavailable(const Recipe& recipe, const Error& why);

    /// The same running instance under another landscape. A new generator has an empty one.
    std::shared_ptr<const Generator> withLandscape(std::shared_ptr<const Landscape> landscape) const;
    const Landscape& landscape() const { return *landscape_; }
    bool sharesInstanceWith(const Generator& other) const { return running_ == other.running_; }

    /// With the settings that this build runs with.
    const Recipe& recipe() const { return running_->recipe; }
    /// False for one that `unavailable` made.
    bool hasLand() const { return running_->instance->hasLand(); }
    const Plugin& plugin() const { return running_->plugin; }
    std::uint64_t buildDigest() const { return running_->plugin.digest; }
    const Declarations& declarations() const { return running_->instance->declarations(); }
    /// Of the outside files that all of its land depends on, and of those that only an area's does.
    std::uint64_t inputsDigest() const;
    std::uint64_t fingerprint(const Area& area) const;
    std::set<std::filesystem::path> watchedFolders() const;
    /// Whether its files have changed since it started.
    bool isOutdated() const;
    std::optional<Area> bounds() const { return running_->instance->declarations().bounds; }
    /// For what it said on starting, and what it leaves out of its tiles. Each message comes once, on any thread, and
    /// there are only so many.
    void sendWarningsTo(std::function<void(const Error&)> listener) const;
    const BlockLooks& looks() const { return running_->instance->declarations().looks; }
    /// Its own, and then those that can be painted over any generator.
    std::span<const Biome> biomes() const { return running_->biomes; }
    /// Nothing if it does not follow guides, and has its columns shifted.
    std::optional<int> guideReach() const { return running_->instance->declarations().guideReach; }

    /// After a stop, the tile may be incomplete or fail.
    Result<Tile> tile(const TileRequest& request, const std::stop_token& stop = {}) const;
    /// `chosen` is a user's place for it.
    Result<Spawn> spawn(std::optional<glm::ivec2> chosen = {}) const;
    /// The spawn without its height, which takes no tile.
    Result<TerraneSpawn> spawnPlace() const;

    // These are in generator_landscape.cpp.
    /// Of all that the landscape does to the columns of an area, and 0 if that is nothing.
    std::uint64_t localDigest(const Area& area) const;
    /// Remembered across landscapes. This and the rest abort if the generator fails.
    std::shared_ptr<const Grounds> grounds(ColumnPos tile, int step) const;
    std::optional<int> groundAt(glm::ivec2 place) const;
    /// A piece with a pad follows the ground as it is without any pad.
    std::optional<int> groundUnder(const Piece& piece) const;
    /// How far above its stored place it now is.
    int riseOf(const Piece& piece) const { return groundUnder(piece).value_or(piece.ground) - piece.ground; }

private:
    struct Running {
        Running(const GeneratorType& type, Recipe wanted);

        Recipe recipe;
        Plugin plugin;
        std::unique_ptr<const GeneratorInstance> instance;
        std::vector<Biome> biomes;

        std::mutex mutex;
        std::function<void(const Error&)> warn;
        std::set<std::string> warned;
        /// By tile, step and the digest of its guides.
        std::map<std::tuple<ColumnPos, int, std::uint64_t>, std::shared_ptr<const Grounds>> grounds;
    };

    Generator(std::shared_ptr<Running> running, std::shared_ptr<const Landscape> landscape)
        : running_(std::move(running)), landscape_(std::move(landscape))
    {
    }

    Error named(const Error& error) const;
    void passOn(std::span<const std::string> warnings) const;
    Area reachFrom(const Area& area) const { return area.grownBy(guideReach().value_or(0)); }
    Guides guidesFor(const Area& area) const;
    std::optional<int> groundWithoutPads(glm::ivec2 place) const;
    std::shared_ptr<const Grounds> groundsUnder(const Guides& guides, const TileRequest& request) const;
    Tile guidedTile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const;

    std::shared_ptr<Running> running_;
    std::shared_ptr<const Landscape> landscape_;
};

} // namespace terrane
