#pragma once

#include "session/listener.hpp"
#include "system/folder_watcher.hpp"
#include "world/world.hpp"

#include <mutex>

namespace terrane {

struct GeneratorStatus {
    /// Runs the world's recipe under its landscape.
    std::shared_ptr<const Generator> generator;
    /// Why only the edits are shown, or why an earlier build is.
    std::optional<Error> generatorProblem{};
    /// Whether `generator` is a stand-in, so that only the edits are shown.
    bool lacksLand = false;
    /// The key of a file setting whose file cannot be found, if that may be the problem.
    std::optional<std::string> lostFile{};
    /// Tells the user that the edits were made on another build or on other data.
    std::optional<std::string> provenanceChange{};
};

/// Keeps a world's generator running as its recipe, its plugin and its files change. It is used on the write queue.
/// `preview` parameters name the generator on screen, which is taken over if it already runs what is needed.
class GeneratorController {
public:
    /// `filesChanged` is called on a watcher's thread, and should lead to `importFiles` and `reload`.
    GeneratorController(World& world, GeneratorCatalogue catalogue, const SessionListener& listener,
                        std::function<void()> filesChanged);

    const GeneratorStatus& status() const { return status_; }
    const std::shared_ptr<const Landscape>& landscape() const { return landscape_; }
    /// Returns the generator for work on the world. Where a stand-in is shown, its tiles fail instead of being empty.
    std::shared_ptr<const Generator> forWork() const;
    /// Starts another instance with some settings changed.
    Result<std::shared_ptr<const Generator>> startWith(Settings changes) const;

    void setCatalogue(GeneratorCatalogue catalogue) { catalogue_ = std::move(catalogue); }
    /// Takes in the originals of the world's files that have been saved again.
    Result<Change> importFiles();
    /// Restarts the generator if its build or its files have changed, and returns whether it did. One that cannot be
    /// replaced keeps running.
    bool reload(const Generator& preview);
    /// Follows a committed change, and returns whether that restarted the generator.
    bool follow(const WorldState& before, const Change& change, const Generator& preview);
    /// Records that the edits belong on the generator's present build and data.
    void acceptProvenance();

    /// Watches the files that the present recipe and generator depend on.
    void watchFiles();
    void stopWatching();

private:
    GeneratorStatus start(const Generator* preview) const;
    void adopt(GeneratorStatus status);
    void reviewProvenance(bool warns);
    void renewSparePacks() const;
    /// Returns the folders in which any change may let a generator start that has failed to.
    std::set<std::filesystem::path> treesToMend() const;

    World& world_;
    GeneratorCatalogue catalogue_;
    const SessionListener& listener_;
    const std::function<void()> filesChanged_;
    std::shared_ptr<const Landscape> landscape_;
    /// Guards `status_.generator`, which the watcher's thread reads.
    std::mutex mutex_;
    GeneratorStatus status_;
    std::tuple<FolderWatcher::Folders, std::set<std::filesystem::path>, std::set<std::filesystem::path>> watched_;
    bool hasStoppedWatching_ = false;
    std::optional<FolderWatcher> watcher_;
};

} // namespace terrane
