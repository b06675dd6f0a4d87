#pragma once

#include "generate/land.hpp"

namespace terrane {

struct Spawn {
    /// The voxel that a user's feet are in.
    glm::ivec3 voxel;
    float yaw;
};

/// One build of a generator plugin, running one recipe, under one landscape. Any thread may use it.
class Generator : public std::enable_shared_from_this<Generator> {
public:
    static Result<std::shared_ptr<const Generator>> create(const GeneratorType& type, const Recipe& recipe);
    static Result<std::shared_ptr<const Generator>> create(const GeneratorCatalogue& catalogue, const Recipe& recipe);
    /// Generates nothing, so that a world's edits can be shown without its generator.
    static std::shared_ptr<const Generator> placeholder(const Recipe& recipe);
    /// Fails every tile with that reason, so that work which depends on the land is refused and other work goes on.
    static std::shared_ptr<const Generator> unavailable(const Recipe& recipe, const Error& why);

    /// Returns the same running instance under another landscape. A new generator has an empty one.
    std::shared_ptr<const Generator> withLandscape(std::shared_ptr<const Landscape> landscape) const;
    const Landscape& landscape() const { return *landscape_; }
    bool sharesInstanceWith(const Generator& other) const { return running_ == other.running_; }

    /// Returns the recipe with the settings that this build runs with.
    const Recipe& recipe() const { return running_->recipe; }
    /// Returns false for a generator that `unavailable` made.
    bool hasLand() const { return running_->instance->hasLand(); }
    const std::optional<BaseSave>& baseSave() const { return running_->baseSave; }
    const std::optional<GameSetup>& gameSetup() const { return running_->gameSetup; }
    const Plugin& plugin() const { return running_->plugin; }
    std::uint64_t buildDigest() const { return running_->plugin.digest; }
    const Declarations& declarations() const { return running_->instance->declarations(); }
    /// Hashes the outside files that all of the land depends on.
    std::uint64_t inputsDigest() const;
    /// Hashes the outside files that only the land in an area depends on.
    std::uint64_t fingerprint(const Area& area) const { return running_->fingerprint(area); }
    std::set<std::filesystem::path> watchedFolders() const;
    /// Returns whether the watched files have changed since the generator started.
    bool isOutdated() const;
    std::optional<Area> bounds() const { return declarations().bounds; }
    /// The listener gets the warnings from the start and from tiles: each once, on any thread, and at most 20 in all.
    void sendWarningsTo(Warn listener) const { running_->sendWarningsTo(std::move(listener)); }
    const BlockLooks& looks() const { return declarations().looks; }
    /// Returns the generator's own biomes, and then those that can be painted over any generator.
    std::span<const Biome> biomes() const { return running_->biomes; }
    /// Returns nothing if the generator does not follow guides, so that the host shifts its columns.
    std::optional<int> guideReach() const { return declarations().guideReach; }

    /// Returns a tile with every layer but the voxel layers. After a stop request, it may be incomplete or fail.
    Result<Tile> tile(const TileRequest& request, const std::stop_token& stop = {}) const;
    /// `chosen` overrides the generator's own place.
    Result<Spawn> spawn(std::optional<glm::ivec2> chosen = {}) const;
    /// Returns the spawn without its height, and so generates no tile.
    Result<TerraneSpawn> spawnPlace() const;

    const Land& land() const { return land_; }
    /// Hashes all that the landscape does to an area's columns at a step. Returns 0 if it does nothing there.
    std::uint64_t localDigest(const Area& area, int step = 1) const;
    /// Returns the ground without walls, bridges or objects. Throws if the generator fails, as do the two below.
    std::optional<int> groundAt(glm::ivec2 place) const { return land_.groundAt(place, Stage::Upto::Pads); }
    /// A piece with a pad follows the ground as it is without any pad.
    std::optional<int> groundUnder(const Piece& piece) const;
    /// Returns how far above its stored place a piece now is.
    int riseOf(const Piece& piece) const { return groundUnder(piece).value_or(piece.ground) - piece.ground; }

private:
    Generator(std::shared_ptr<RunningGenerator> running, std::shared_ptr<const Landscape> landscape)
        : running_(std::move(running)), landscape_(std::move(landscape))
    {
    }

    std::shared_ptr<RunningGenerator> running_;
    std::shared_ptr<const Landscape> landscape_;
    Land land_{*running_, *landscape_};
};

} // namespace terrane
