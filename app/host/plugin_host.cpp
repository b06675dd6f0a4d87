#include "host/plugin_host.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "host/library.hpp"

#include <QFile>
#include <QStandardPaths>

#include <set>

namespace terrane {

namespace fs = std::filesystem;

std::vector<fs::path> PluginHost::searchPath(std::vector<fs::path> extra)
{
    for (const QByteArray& folder : qgetenv("TERRANE_PLUGIN_PATH").split(':'))
        if (!folder.isEmpty())
            extra.emplace_back(folder.toStdString());
    const fs::path own =
        fs::path(
            QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)).toStdString()) /
        "terrane/plugins";
    if (std::error_code error; fs::exists(own, error))
        extra.push_back(own);
    extra.push_back(executableFolder().parent_path() / "lib/terrane/plugins");
    return extra;
}

PluginHost::PluginHost(std::span<const fs::path> folders)
{
    std::set<fs::path> seen;
    for (const fs::path& folder : folders) {
        std::error_code error;
        std::set<fs::path> files;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
            if (lowered(entry->path().extension().string()) == ".so")
                files.insert(fs::absolute(*entry).lexically_normal());
        if (error)
            records_.push_back(
                {{}, {}, {}, 0, folder, Error{std::format("cannot read the folder: {}", error.message())}});
        for (const fs::path& file : files)
            if (seen.insert(file).second)
                load(file);
    }
}

void PluginHost::load(const fs::path& file)
{
    Result<std::vector<Plugin>> plugins = loadLibrary(file);
    if (!plugins) {
        records_.push_back({file.stem().string(), {}, {}, 0, file, plugins.error()});
        return;
    }
    for (Plugin& plugin : *plugins) {
        PluginRecord record{plugin.id, plugin.kind.substr(0, plugin.kind.find('/')), plugin.name, plugin.version, file,
                            {}};
        if (const Result<> admitted = admit(std::move(plugin)); !admitted)
            record.error = admitted.error();
        records_.push_back(std::move(record));
    }
}

Result<> PluginHost::admit(Plugin plugin)
{
    if (plugin.kind == TERRANE_CACHE_KIND)
        return LodCache::validate(plugin).and_then([&] -> Result<> {
            if (!cacheBackends_.emplace(plugin.id, plugin).second)
                return failure("a library found earlier has the same id, and is used instead");
            return {};
        });
    if (plugin.kind != TERRANE_GENERATOR_KIND)
        return failure("this Terrane has no use for plugins of the kind {:?}", plugin.kind);
    return GeneratorType::read(std::move(plugin)).and_then([&](GeneratorType type) -> Result<> {
        if (!generators_.add(std::move(type)))
            return failure("a library found earlier has the same id and version, and is used instead");
        return {};
    });
}

} // namespace terrane
