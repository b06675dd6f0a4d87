#pragma once

#include "edit/world_voxels.hpp"
#include "export/export.hpp"
#include "world/slice.hpp"

#include <set>

namespace terrane {

/// What a format's writer works with. Failures throw Exception.
class ExportJob {
public:
    ExportJob(const Generator& land, WorldReader& world, const ExportRequest& options, JobControl job)
        : generator(land), reader(world), request(options), control(std::move(job)), voxels_(land, world, control.stop)
    {
    }

    const Generator& generator;
    WorldReader& reader;
    const ExportRequest& request;
    const JobControl control;
    Box box{};
    std::filesystem::path file;
    /// A writer that targets a release sets this before it writes.
    Release release = request.release.value_or(Release::of(dataVersions::current));

    std::filesystem::path scratchFile() const { return file.parent_path() / "scratch"; }
    void requireSize(std::int64_t maxSide, std::int64_t maxVoxels) const;

    /// Returns the request's name, or else the target's.
    std::string name() const;

    // `wholeSlice`, `slice`, `resolveJoins` and `warn` are thread-safe.
    Slice wholeSlice(ColumnPos position) const;
    /// Returns a column clipped to the box, with its joins resolved and no unused palette entries.
    Slice slice(ColumnPos position) const;
    /// Writes out the connections that fences, panes and walls leave implicit, since the game would not add them.
    void resolveJoins(Slice& slice) const;
    /// Returns the world's spawn if it is in the box, or else the box's middle, moved to the nearest ground. Edits
    /// count as ground.
    Spawn spawn();
    /// Each kind of warning is reported once, with a few names, its first position and the advice.
    void warn(std::string_view kind, std::string_view name = {}, std::optional<glm::ivec3> place = {},
              std::string_view advice = {});

    std::vector<std::string> warnings() const;
    /// Returns a function that discards the warnings added after this call, for work that may restart.
    std::function<void()> checkpointWarnings();

    /// Runs `work` in parallel, and throws the first error.
    static void forEach(std::size_t count, const JobControl& job, const std::function<void(std::size_t)>& work);

private:
    mutable std::mutex mutex_;
    struct Warning {
        std::set<std::string, std::less<>> names;
        std::optional<glm::ivec3> place;
        std::string advice;
    };

    mutable WorldVoxels voxels_;
    std::map<std::string, Warning, std::less<>> warnings_;
    /// The generator reports a warning only once, perhaps before this export, so tiles' warnings are collected here.
    mutable std::set<std::string> generatorWarnings_;
};

} // namespace terrane
