#pragma once

#include "base/parallel.hpp"
#include "formats/releases.hpp"
#include "world/reader.hpp"

namespace terrane {

class ExportJob;

struct ExportFormat {
    std::string_view id;
    /// With its dot. A folder has none.
    std::string_view extension;
    std::string_view title;
    /// Writes `job.file`, or aborts.
    void (*write)(ExportJob&);
    /// It is written for a release of Minecraft.
    bool hasRelease = false;

    bool isFolder() const { return extension.empty(); }
};

std::span<const ExportFormat* const> exportFormats();
/// By its id, or with none by the target's extension.
Result<const ExportFormat*> exportFormatFor(std::string_view id, const std::filesystem::path& target);

struct ExportRequest {
    /// What Minecraft generates beyond the export.
    enum class Outside : std::uint8_t { Void, Ocean, Vanilla };
    static constexpr std::array<std::string_view, 3> outsideNames{"void", "ocean", "vanilla"};

    /// In the order of the game's numbers.
    enum class GameMode : std::uint8_t { Survival, Creative, Adventure, Spectator };
    static constexpr std::array<std::string_view, 4> gameModeNames{"survival", "creative", "adventure", "spectator"};

    std::filesystem::path target;
    const ExportFormat* format = nullptr;
    /// Otherwise the world's export area, or else its generator's bounds.
    std::optional<Box> box{};
    bool replaces = false;
    /// Leaves out what lies above or below the target's height, instead of refusing.
    bool clips = false;
    Shard shard{};
    /// Otherwise it is the game's own terrain, which alone has the right sea level, around exactly the box if there is
    /// one.
    std::optional<Outside> outside{};
    bool hasBorder = false;
    /// Otherwise 1.21, or the oldest later release that the contents need.
    std::optional<Release> release{};
    /// Otherwise a new save is creative, and a copy keeps its own.
    std::optional<GameMode> gameMode{};
    /// Otherwise it is named after the target, and a copy keeps its own.
    std::string name{};
};

struct ExportReport {
    Box box;
    /// What was changed or left out.
    std::vector<std::string> warnings;
    /// How many of a save's shards have yet to be written.
    int shardsToCome = 0;
    /// Nothing for a format that has none.
    std::optional<Release> release{};
};

/// Names both ranges of height, if the box does not fit in a new save.
std::optional<std::string> misfitWithMinecraft(const Box& box);
/// The target appears only when it is complete, unless it is a new save that is written in shards. The generator is
/// under the landscape of the world that `reader` has a snapshot of.
Result<ExportReport> exportWorld(const Generator& generator, WorldReader& reader, const ExportRequest& request,
                                 const JobControl& job = {});

} // namespace terrane
