#pragma once

#include "edit/world_voxels.hpp"
#include "export/export.hpp"

#include <set>

namespace terrane {

/// A column of the world with its edits.
struct Slice {
    ColumnPos position;
    int firstChunk = 0;
    std::vector<Patch> patches;
    /// As generated.
    std::vector<Surface> surfaces;

    static Slice of(ColumnPos position, Tile tile, const ColumnEdits& edits);

    ChunkPos placeOf(std::size_t patch) const { return {position.x, firstChunk + static_cast<int>(patch), position.z}; }
    /// Null above and below the world.
    const Patch* at(int chunkY) const;
    /// Leaves air outside it.
    void clipTo(const Box& box);
    /// Calls `visit(voxel, attachment)` with the voxel's place in the world.
    void forEachAttachment(const std::function<void(glm::ivec3, const Attachment&)>& visit) const;
    Tile toTile() const;
};

/// What a format's writer works with. Failures throw Exception.
class ExportJob {
public:
    ExportJob(const Generator& land, WorldReader& world, const ExportRequest& wish, JobControl job)
        : generator(land), reader(world), request(wish), control(std::move(job)), voxels_(land, world, control.stop)
    {
    }

    const Generator& generator;
    WorldReader& reader;
    const ExportRequest& request;
    const JobControl control;
    Box box{};
    std::filesystem::path file;
    /// A format that has a release sets it before it writes.
    Release release = request.release.value_or(Release::of(dataVersions::current));

    std::filesystem::path scratchFile() const { return file.parent_path() / "scratch"; }
    void requireSize(std::int64_t longestSide, std::int64_t maxVoxels) const;

    /// Returns the request's name, or else the target's.
    std::string name() const;

    // These four may be called on any thread.
    Slice wholeSlice(ColumnPos position) const;
    /// Clipped to the box, joined, and with no unused entries in its palettes.
    Slice slice(ColumnPos position) const;
    /// States the joins of the fences, panes and walls that leave them to the view. The game would not join them.
    void join(Slice& slice) const;
    /// Each kind is reported once, with a few of the names, its first place in the world, and what to do about it.
    void warn(std::string_view kind, std::string_view name = {}, std::optional<glm::ivec3> place = {},
              std::string_view advice = {});

    std::vector<std::string> warnings() const;
    /// Returns a function that takes back the warnings from now on, for work that may have to start again.
    std::function<void()> warningRetractor();

    /// Concurrently.
    static void forEach(std::size_t count, const JobControl& job, const std::function<void(std::size_t)>& work);
    /// Concurrently, with its number, for each column that a part of the box touches.
    static void forEachColumn(const Box& part, const JobControl& job,
                              const std::function<void(std::size_t, ColumnPos)>& work);

private:
    mutable std::mutex mutex_;
    struct Warning {
        std::set<std::string, std::less<>> names;
        std::optional<glm::ivec3> place;
        std::string advice;
    };

    mutable WorldVoxels voxels_;
    std::map<std::string, Warning, std::less<>> warnings_;
    /// The generator tells its listener each only once, perhaps long before this export, so they are gathered anew.
    mutable std::set<std::string> generatorWarnings_;
};

} // namespace terrane
