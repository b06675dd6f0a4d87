#pragma once

#include "generate/instance_setup.hpp"
#include "host/channel.hpp"
#include "script/script_messages.hpp"
#include "voxel/chunk_builder.hpp"

#include <deque>

namespace terrane {

/// The helper's side of TerraneEditor. It keeps the columns that a script has read and the blocks that it has written,
/// so that most calls need no message.
class ScriptWorld {
public:
    ScriptWorld(const ScriptMessage& message, Channel& channel, JobControl control);
    ScriptWorld(const ScriptWorld&) = delete;
    ScriptWorld& operator=(const ScriptWorld&) = delete;

    /// Throws if the script fails.
    ScriptEnd run();

private:
    struct Written {
        VoxelBits voxels{};
        ChunkBuilder blocks{};
    };

    /// Keeps what was read of the latest columns.
    template <class Value>
    struct Recent {
        boost::unordered_flat_map<ColumnPos, Value> values;
        std::deque<ColumnPos> oldestFirst;

        /// The reference is valid until the next call.
        const Value& at(glm::ivec3 voxel, const auto& read);
    };

    /// Returns what `work` does, or `failed` after noting what it threw.
    template <class Value>
    Value guarded(Value failed, const auto& work) noexcept;
    template <class Question>
    Question::Answer ask(Question question, Question::Answer answer = {});

    const TerraneSetup* start(const char* description, std::span<const TerraneSetting* const> settings);
    TerraneBlock numberOf(Block block);
    const Tile& columnAt(glm::ivec3 voxel);
    /// Returns the script's write to a voxel, if the host has not had it yet.
    std::optional<Block> unsentAt(glm::ivec3 voxel);
    Block blockAt(glm::ivec3 voxel);
    void describe(int x, int z, TerraneEditorColumn& out);
    int topAt(int x, int z);
    void fill(const Box& box, TerraneBlock number);
    /// Throws if the layer cannot be written.
    void checkLayer();
    void sendWrites();
    ChangeAnswer operate(OperationQuestion question);
    void follow(const ChangeAnswer& change);
    void keepLayers(std::vector<std::string> names);

    const ScriptMessage& message_;
    Channel& channel_;
    JobControl control_;
    TerraneEditor table_{};
    std::string problem_;
    std::optional<InstanceSetup> setup_;
    std::array<std::int32_t, 6> selection_{};
    std::vector<std::string> arguments_, layers_;
    std::vector<const char*> argumentList_, layerList_;

    std::vector<Block> blocks_;
    std::deque<std::string> states_;
    boost::unordered_flat_map<Block, TerraneBlock> numbers_;
    Recent<Tile> columns_;
    Recent<GroundQuestion::Answer> grounds_;
    std::string layer_;
    /// Says whether no other layer can cover the script's writes. It is unknown after an operation.
    std::optional<bool> isOnTop_;
    std::map<std::tuple<int, int, int>, Written> written_;
};

} // namespace terrane
