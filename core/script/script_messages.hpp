#pragma once

// After a `ScriptMessage`, the two sides change roles. Each of the helper's replies is a question, and each of the
// host's calls carries the answer: an optional problem and, if there is none, the question's `Answer`.

#include "host/messages.hpp"

namespace terrane {

/// Comes first, and describes the script.
struct SettingsQuestion {
    struct Answer {
        /// These are the settings' values as text, in their order.
        std::vector<std::string> values, arguments, layers;
    };

    std::string description;
    SettingSpecs settings;
};

struct BlockQuestion {
    using Answer = Block;

    std::string typed;
};

struct ColumnQuestion {
    using Answer = TileMessage::Reply;

    ColumnPos position{};
};

/// Most scripts only follow the ground, which is far less to send than a column's blocks.
struct GroundQuestion {
    struct Levels {
        std::int32_t ground, water;
        std::uint32_t biome;
    };
    /// This is indexed by pillar.
    using Answer = std::vector<Levels>;

    ColumnPos position{};
};

/// Says what a change did to the world.
struct ChangeAnswer {
    std::int64_t voxels = 0, feature = 0;
    bool changesLand = false;
    std::vector<ColumnPos> columns{};
    std::vector<std::string> layers{};
    /// After a write, says whether no visible voxel layer lies over the one that it went to.
    bool isOnTop = false;
};

struct WriteQuestion {
    using Answer = ChangeAnswer;

    struct Written {
        ChunkPos at{};
        VoxelBits voxels{};
        Chunk blocks{};
    };

    std::string layer;
    std::vector<Written> chunks;
};

struct OperationQuestion {
    using Answer = ChangeAnswer;

    std::string id;
    std::vector<std::pair<std::string, std::string>> options;
};

/// Comes last, and gets no answer.
struct ScriptEnd {
    std::vector<std::string> warnings;
};

using ScriptQuestion = std::variant<SettingsQuestion, BlockQuestion, ColumnQuestion, GroundQuestion, WriteQuestion,
                                    OperationQuestion, ScriptEnd>;

void serialize(auto& archive, SettingsQuestion& question)
{
    archive(question.description, question.settings);
}

void serialize(auto& archive, SettingsQuestion::Answer& answer)
{
    archive(answer.values, answer.arguments, answer.layers);
}

void serialize(auto& archive, BlockQuestion& question)
{
    archive(question.typed);
}

void serialize(auto& archive, ChangeAnswer& answer)
{
    archive(answer.voxels, answer.feature, answer.changesLand, answer.columns, answer.layers, answer.isOnTop);
}

void serialize(auto& archive, WriteQuestion::Written& written)
{
    archive(written.at, written.voxels, written.blocks);
}

void serialize(auto& archive, WriteQuestion& question)
{
    archive(question.layer, question.chunks);
}

void serialize(auto& archive, OperationQuestion& question)
{
    archive(question.id, question.options);
}

void serialize(auto& archive, ScriptEnd& end)
{
    archive(end.warnings);
}

} // namespace terrane
