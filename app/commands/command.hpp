#pragma once

#include "base/parallel.hpp"
#include "commands/arguments.hpp"
#include "generate/generator.hpp"
#include "host/plugin_host.hpp"
#include "world/reader.hpp"

#include <boost/json/object.hpp>

namespace terrane {

/// A world opened for reading, with its generator running.
struct ReadWorld {
    std::shared_ptr<WorldReader> reader;
    std::shared_ptr<const Generator> generator;
};

/// What every command is given.
class Context {
public:
    std::vector<std::filesystem::path> pluginFolders;
    unsigned threads = 1;
    bool json = false;

    /// Loaded on first use.
    const PluginHost& plugins();
    ReadWorld read(const std::string& folder);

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
Runner defineGround(Arguments arguments);
Runner defineCount(Arguments arguments);
Runner defineEdit(Arguments arguments);
Runner defineLayer(Arguments arguments);
Runner defineUndo(Arguments arguments);
Runner defineRedo(Arguments arguments);
Runner defineRender(Arguments arguments);
Runner defineFly(Arguments arguments);
Runner definePlugin(Arguments arguments);

} // namespace terrane
