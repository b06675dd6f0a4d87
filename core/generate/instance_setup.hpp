#pragma once

#include "generate/instance_resources.hpp"
#include "voxel/block_look.hpp"

#include <mutex>

namespace terrane {

/// The host's side of TerraneSetup: gives an instance its recipe, and keeps the blocks and biomes that it declares.
class InstanceSetup {
public:
    /// The recipe must fit the type.
    InstanceSetup(const GeneratorType& type, const Recipe& recipe, JobControl start);
    InstanceSetup(const InstanceSetup&) = delete;
    InstanceSetup& operator=(const InstanceSetup&) = delete;

    const TerraneSetup* table() const { return &table_; }
    /// Call this when `create` has returned. A guide ability of size 0 means that the generator has none.
    void closeDeclarations(const TerraneGuideAbility& guides, bool hasFingerprints);

    const Declarations& declarations() const { return declarations_; }
    /// Appends the blocks that were numbered since `known` was last brought up to date. Any thread.
    void updateBlocks(std::vector<Block>& known) const;
    /// Numbers a block that the generator did not name itself. Any thread.
    TerraneBlock numberOf(Block block) const;
    /// Returns a warning for each misspelt block that was named after the start. Any thread.
    std::vector<std::string> lateWarnings() const;
    /// Returns the failure that the instance reported, or else the first that it caused. Any thread.
    std::optional<Error> problem() const;

private:
    struct Value {
        double number = 0;
        std::string text;
    };

    const Value& setting(const char* key);
    TerraneBlock numberBlock(const char* state);
    void declareLook(const char* block, const TerraneBlockLook* look);
    std::uint32_t declareBiome(const char* id, Colour tint);
    std::uint32_t declareField(const char* name, float low, float high);
    void declareGameData(std::uint64_t digest, int dataVersion);
    void declareFarTolerance(int metres);
    void declareBounds(const Area& bounds);
    void watch(const char* path);
    void watchTree(const char* folder);
    void proposeHeight(HeightRange height);
    bool progress(double done);
    const char* readFile(const char* path, std::size_t* length, const char** problem);
    const TerraneObject* makeObject(std::span<const TerraneObjectBox> boxes, const char** problem);
    std::optional<std::string> misspellingOf(Block block) const;
    void warn(const char* message);
    void reportFailure(std::string message);
    void fail(std::string message);

    TerraneSetup table_{};
    std::string cacheFolder_;
    std::map<std::string, Value, std::less<>> values_;
    /// The game and the packs that the settings name.
    std::vector<std::filesystem::path> gameFiles_;
    std::set<std::string> fieldNames_;
    Declarations declarations_;
    InstanceResources resources_;
    JobControl start_;
    /// The land of a shipped generator may come from a save, with blocks that no release has.
    bool checksSpelling_;
    bool declaring_ = true;

    mutable std::mutex mutex_;
    mutable std::vector<Block> blocks_{Block()};
    mutable std::map<Block, TerraneBlock> numbers_{{Block(), 0}};
    std::vector<std::string> lateWarnings_;
    std::optional<Error> problem_;
};

} // namespace terrane
