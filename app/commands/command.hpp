#pragma once

#include "base/parallel.hpp"
#include "commands/arguments.hpp"
#include "edit/edit.hpp"
#include "edit/mix.hpp"
#include "generate/generator.hpp"
#include "host/plugin_host.hpp"
#include "hosting/host_paths.hpp"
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
        WriteGuard made(folder);
        made.protect(*generator);
        return made;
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

/// What every command is given.
class Context {
public:
    HostPaths paths = defaultHostPaths();
    std::vector<std::filesystem::path> pluginFolders;
    Executor executor;
    bool json = false, inProcess = false;

    /// The host loads only the plugins that are asked for, so a command never waits for another world's plugins.
    PluginHost& host();
    /// `name` is an id, or "id@version".
    const GeneratorCatalogue& generators(std::string_view name);
    Result<GeneratorType> generatorFor(const Recipe& recipe);
    const CacheBackends& cacheBackends(const CacheChoice& choice);

    /// Starts a world's generator under its landscape. If an original file was saved since the world was last written,
    /// it is read as the next write would take it in.
    Result<std::shared_ptr<const Generator>> startGenerator(WorldReader& world);
    /// Opens a world for writing, and brings it up to date with its files, as in `followFiles`. While there are steps
    /// to redo, an original that was saved again is left for `takeSavedFiles`, since its step would discard them.
    World open(const std::string& folder);
    void takeSavedFiles(World& world);
    /// Records what the edits lie on, if a change calls for that, and makes the change survive a power cut.
    void conclude(World& world, const WorldState& before, const Change& change,
                  std::shared_ptr<const Generator> running = nullptr);
    ReadWorld read(const std::string& folder);
    /// Returns a predicate that starts the world's generator on its first call.
    IsOwnBlock ownBlocksOf(const std::string& folder);
    /// The generator need be installed only if the operation reads the land, or if it decides where pieces are.
    Change edit(const std::string& folder, bool readsLand,
                const std::function<Result<Change>(const EditContext&)>& operation);
    /// Opens the cache for work that can do without. Returns null if there is none, and only warns of a failure.
    std::shared_ptr<LodCache> cacheIfPossible(const ReadWorld& world);
    /// Prints a warning unless it is a repeat, and keeps it for the JSON of the next report. Any thread may call it.
    void warn(const std::string& warning, std::string_view subject = {});
    Warn warner()
    {
        return [this](const std::string& warning) { warn(warning); };
    }

    /// Prints the object with --json, and otherwise the text. `text` is whole lines, without the last line end.
    void report(boost::json::object object, std::string_view text);
    /// Returns a callback that draws a bar on the terminal once the work takes a while. Its last copy erases the bar.
    static Progress progress(std::string label);

private:
    std::optional<PluginHost> plugins_;
    std::mutex mutex_;
    std::vector<std::string> warnings_;
};

/// Throws Exception.
using Runner = std::function<void(Context&)>;
/// Runs one of a group of subcommands on a world, and returns false if none of them was given.
using SubcommandRunner = std::function<bool(Context&, const std::string& folder)>;

// Each of these functions describes its command's arguments, and returns what to run once they are parsed.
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
Runner defineUndo(Arguments arguments);
Runner defineRedo(Arguments arguments);
Runner defineRender(Arguments arguments);
Runner defineFly(Arguments arguments);
Runner defineMap(Arguments arguments);
Runner defineBake(Arguments arguments);
Runner defineCache(Arguments arguments);
Runner definePlugin(Arguments arguments);

} // namespace terrane
