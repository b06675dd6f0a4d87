#pragma once

#include "generate/generator_type.hpp"
#include "voxel/block_look.hpp"

#include <mutex>

namespace terrane {

/// The host's side of TerraneSetup: gives an instance its recipe, and keeps the blocks and biomes that it declares.
class InstanceSetup {
public:
    /// The recipe must fit the type.
    InstanceSetup(const GeneratorType& type, const Recipe& recipe);
    InstanceSetup(const InstanceSetup&) = delete;
    InstanceSetup& operator=(const InstanceSetup&) = delete;

    const TerraneSetup* table() const { return &table_; }
    /// Call this when `create` has returned. A guide ability of size 0 means that the generator has none.
    void closeDeclarations(const TerraneGuideAbility& guides, bool hasFingerprints);

    const Declarations& declarations() const { return declarations_; }
    /// Appends the blocks that were numbered since `known` was last brought up to date. Any thread.
    void updateBlocks(std::vector<Block>& known) const;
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
    void declareBounds(const Area& bounds);
    void watch(const char* path);
    void warn(const char* message);
    void reportFailure(std::string message);
    void fail(std::string message);

    TerraneSetup table_{};
    std::string cacheFolder_;
    std::map<std::string, Value, std::less<>> values_;
    Declarations declarations_;
    bool declaring_ = true;

    mutable std::mutex mutex_;
    std::vector<Block> blocks_{Block()};
    std::map<Block, TerraneBlock> numbers_{{Block(), 0}};
    std::optional<Error> problem_;
};

} // namespace terrane
