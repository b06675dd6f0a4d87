#pragma once

#include "base/parallel.hpp"
#include "formats/releases.hpp"
#include "formats/save_folder.hpp"
#include "world/reader.hpp"

namespace terrane {

class ExportJob;

/// Describes a game's folder of a world, so that an export can replace one, or be written in shards.
struct SaveType {
    /// What a folder holds of a save.
    enum class Content : std::uint8_t { Nothing, Land, WholeSave };

    std::string_view game;
    /// Classifies a file by its path relative to the folder.
    SaveFolder::Role (*roleOf)(const std::filesystem::path& file);
    Content (*contentOf)(const std::filesystem::path& folder);
    bool (*isOpenInGame)(const std::filesystem::path& folder);
    /// Makes a save of the files that all shards have written. It is null if they are one already.
    void (*joinShards)(ExportJob&, const std::filesystem::path& folder) = nullptr;
};

struct ExportFormat {
    std::string_view id;
    /// The extension includes its dot, and is empty for a folder.
    std::string_view extension;
    std::string_view title;
    /// Writes `job.file`, or throws.
    void (*write)(ExportJob&);
    /// Is true if the output targets a release of Minecraft.
    bool hasRelease = false;

    /// It is null for a format that is one file.
    const SaveType* save = nullptr;

    bool isFolder() const { return save != nullptr; }
    bool isMinecraftSave() const { return isFolder() && hasRelease; }
    bool isLuantiWorld() const { return isFolder() && !hasRelease; }
};

std::span<const ExportFormat* const> exportFormats();
/// Finds a format by id, or by the target's extension if `id` is empty.
Result<const ExportFormat*> exportFormatFor(std::string_view id, const std::filesystem::path& target);

struct ExportRequest {
    /// What Minecraft generates beyond the export.
    enum class Outside : std::uint8_t { Void, Ocean, Vanilla };
    static constexpr std::array<std::string_view, 3> outsideNames{"void", "ocean", "vanilla"};

    /// The values are the game's own numbers.
    enum class GameMode : std::uint8_t { Survival, Creative, Adventure, Spectator };
    static constexpr std::array<std::string_view, 4> gameModeNames{"survival", "creative", "adventure", "spectator"};

    std::filesystem::path target;
    const ExportFormat* format = nullptr;
    /// Defaults to the world's export area, or else its generator's bounds.
    std::optional<Box> box{};
    bool replaces = false;
    /// Leaves out what lies above or below the target's height, instead of refusing.
    bool clips = false;
    Shard shard{};
    /// Defaults to vanilla terrain, which alone has the right sea level. The default does not widen `box` to whole
    /// chunks, unless the land is the game's own.
    std::optional<Outside> outside{};
    bool hasBorder = false;
    /// Defaults to the release of the game that the land comes from. Without one, it is 1.21, or the oldest later
    /// release that the contents need.
    std::optional<Release> release{};
    /// By default, a new save is creative and a copy keeps its mode.
    std::optional<GameMode> gameMode{};
    /// Defaults to the target's name; a copy keeps its own.
    std::string name{};
    /// The text of a user's mapping from blocks to Luanti's nodes.
    std::string nodeRules{};
};

struct ExportReport {
    Box box;
    std::vector<std::string> warnings;
    int remainingShards = 0;
    /// Is set only if the format has a release.
    std::optional<Release> release{};
};

/// Returns the text of a file of rules for `ExportRequest::nodeRules`. Throws, naming the file, if it has a mistake.
std::string readNodeRules(const std::filesystem::path& file);
/// Returns a message with both height ranges if the box does not fit in a new save.
std::optional<std::string> describeHeightMismatch(const Box& box, const Generator& generator);
/// Returns the release whose own land a generator makes, if it does.
std::optional<Release> releaseOfGameLand(const Generator& generator);
/// The target appears only when complete, unless it is a new save written in shards. `generator` must have the
/// landscape of `reader`'s snapshot. Only errors that `asked.replaces` would cure are `AlreadyExists`, and only those
/// that `asked.clips` would cure are `OutOfRange`.
Result<ExportReport> exportWorld(const Generator& generator, WorldReader& reader, const ExportRequest& asked,
                                 const JobControl& job = {});

} // namespace terrane
