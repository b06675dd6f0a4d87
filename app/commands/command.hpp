#pragma once

#include "base/parallel.hpp"
#include "commands/arguments.hpp"
#include "edit/edit.hpp"
#include "generate/generator.hpp"
#include "host/plugin_host.hpp"
#include "world/reader.hpp"

#include <boost/json/object.hpp>

namespace terrane {

/// A world opened for reading, with its generator running.
struct ReadWorld {
    std::shared_ptr<WorldReader> reader;
    std::shared_ptr<const Generator> generator;
    std::filesystem::path folder;
    CacheChoice cacheChoice;
    Landmarks landmarks;
};

/// Keeps a cache's warning for a command that it makes fail. Any thread.
class FirstWarning {
public:
    void operator()(const Error& error)
    {
        const std::scoped_lock lock(mutex_);
        first_ = first_.value_or(error);
    }
    std::string message() const
    {
        const std::scoped_lock lock(mutex_);
        return first_.value_or(Error{"the cache failed"}).message;
    }

private:
    mutable std::mutex mutex_;
    std::optional<Error> first_;
};

/// What every command is given.
class Context {
public:
    std::vector<std::filesystem::path> pluginFolders;
    unsigned threads = 1;
    bool json = false, inProcess = false;

    /// Loaded on first use.
    PluginHost& plugins();
    ReadWorld read(const std::string& folder);
    /// The generator need be installed only if the operation reads the land, or if it decides where pieces are.
    Change edit(const std::string& folder, bool readsLand,
                const std::function<Result<Change>(const Workbench&)>& operation);
    /// For work that can do without: null if there is none, and any trouble is a warning.
    std::shared_ptr<LodCache> cacheIfPossible(const ReadWorld& world);
    static void warn(const Error& error);

    /// Prints one of the two. `text` is whole lines, without the last line end.
    void report(const boost::json::object& object, std::string_view text) const;
    /// A bar on the terminal, if there is one and the work takes a while. It goes when the last copy of this does.
    static Progress progress(std::string label);

private:
    std::optional<PluginHost> plugins_;
};

/// Throws Abort or UsageError.
using Runner = std::function<void(Context&)>;

// Each describes its arguments, and returns what to run once they are parsed.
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
