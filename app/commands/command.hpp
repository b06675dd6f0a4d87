#pragma once

#include "base/parallel.hpp"
#include "commands/arguments.hpp"
#include "edit/edit.hpp"
#include "generate/generator.hpp"
#include "host/plugin_host.hpp"
#include "hosting/host_paths.hpp"
#include "session/world_loan.hpp"
#include "voxel/mix.hpp"
#include "world/reader.hpp"
#include "world/write_guard.hpp"

#include <boost/json/object.hpp>

namespace terrane {

/// A world opened for reading, with its generator running.
struct ReadWorld {
    std::shared_ptr<WorldReader> reader;
    std::shared_ptr<const Generator> generator;
    std::filesystem::path folder;
    CacheChoice cacheChoice;
    Landmarks landmarks;

    WriteGuard guard() const
    {
        WriteGuard result(folder);
        result.protect(*generator);
        return result;
    }
};

/// Keeps a cache's first warning, for a command that fails because of it. Any thread may use it.
class FirstWarning {
public:
    void operator()(const std::string& warning)
    {
        const std::scoped_lock lock(mutex_);
        first_ = first_.value_or(warning);
    }
    std::string message() const
    {
        const std::scoped_lock lock(mutex_);
        return first_.value_or("the cache failed");
    }

private:
    mutable std::mutex mutex_;
    std::optional<std::string> first_;
};

/// Holds the state that all commands share.
class Context {
public:
    HostPaths paths = defaultHostPaths();
    std::vector<std::filesystem::path> pluginFolders;
    Executor executor;
    bool json = false, inProcess = false;
    /// If set before the host is first used, this gets what plugins print too.
    OutputReader::Listener printed;

    /// The host loads plugins on demand, so a command never waits for those that it does not use.
    PluginHost& host();
    /// `name` is an id, or "id@version".
    const GeneratorCatalogue& generators(std::string_view name);
    Result<GeneratorType> generatorFor(const Recipe& recipe);
    const CacheBackends& cacheBackends(const CacheChoice& choice);

    /// Starts a world's generator with its landscape applied. If an original file has changed since the world was last
    /// written, the new version is used.
    Result<std::shared_ptr<const Generator>> startGenerator(WorldReader& world);
    /// Opens a world for writing, and brings it up to date with its files, as in `followFiles`. While there are steps
    /// to redo, a changed original is left for `adoptSavedFiles`, whose step would discard them. If an editor has the
    /// world open, this waits for a turn in its queue of edits.
    World open(const std::string& folder);
    void adoptSavedFiles(World& world);
    /// Records the generator's provenance if the change needs it, and flushes the world to disk.
    void commit(World& world, const WorldState& before, const Change& change,
                std::shared_ptr<const Generator> running = nullptr);
    ReadWorld read(const std::string& folder);
    /// Returns a predicate that starts the world's generator on its first call.
    IsOwnBlock ownBlocksOf(const std::string& folder);
    /// Runs an operation. The generator is needed only if `readsLand` is set or the world has anchored pieces.
    Change edit(const std::string& folder, bool readsLand,
                const std::function<Result<Change>(const EditContext&)>& operation);
    /// Returns null if the world has no cache. A failure to open the cache is a warning, and also returns null.
    std::shared_ptr<LodCache> tryOpenCache(const ReadWorld& world);
    /// Prints a warning unless it is a repeat, and keeps it for the JSON of the next report. Any thread may call it.
    void warn(const std::string& warning, std::string_view subject = {});
    Warn warner()
    {
        return [this](const std::string& warning) { warn(warning); };
    }

    /// Prints the object with --json, and otherwise the text. `text` has no trailing newline.
    void report(boost::json::object object, std::string_view text);
    /// Returns a callback that draws a bar on the terminal once the work takes a while. Its last copy erases the bar.
    static Progress progress(std::string label);

private:
    World openOrBorrow(const std::string& folder);

    std::unique_ptr<WorldLoan> loan_;
    std::optional<PluginHost> plugins_;
    std::mutex mutex_;
    std::vector<std::string> warnings_;
};

/// Runs a command; throws on failure.
using Runner = std::function<void(Context&)>;

// Each function below describes its command's arguments, and returns what to run once they are parsed.
Runner defineEditor(Arguments arguments);
Runner defineNew(Arguments arguments);
Runner defineSet(Arguments arguments);
Runner defineInfo(Arguments arguments);
Runner defineCheck(Arguments arguments);
Runner defineRecover(Arguments arguments);
Runner defineGround(Arguments arguments);
Runner defineCount(Arguments arguments);
Runner defineEdit(Arguments arguments);
Runner defineInspect(Arguments arguments);
Runner defineImport(Arguments arguments);
Runner defineExport(Arguments arguments);
Runner defineLayer(Arguments arguments);
Runner defineFeature(Arguments arguments);
Runner defineUndo(Arguments arguments);
Runner defineRedo(Arguments arguments);
Runner defineRender(Arguments arguments);
Runner defineFly(Arguments arguments);
Runner defineMap(Arguments arguments);
Runner defineStats(Arguments arguments);
Runner definePacks(Arguments arguments);
Runner defineSection(Arguments arguments);
Runner defineScript(Arguments arguments);
Runner defineBake(Arguments arguments);
Runner defineCache(Arguments arguments);
Runner definePlugin(Arguments arguments);

} // namespace terrane
