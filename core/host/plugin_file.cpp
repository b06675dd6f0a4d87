#include "host/plugin_file.hpp"

#include "base/shared_library.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "lod/cache.hpp"

#include <QFile>
#include <QFileInfo>
#include <terrane/loader.h>

namespace terrane {
namespace {

std::vector<Plugin> pluginsOf(const std::shared_ptr<const SharedLibrary>& library, const PluginFile& file)
{
    const auto entry = reinterpret_cast<decltype(&terrane_plugin_entry)>(library->symbol("terrane_plugin_entry"));
    if (!entry)
        throwError("it is not a Terrane plugin: it does not export terrane_plugin_entry");
    return valueOrThrow(readLibrary(entry(&hostTable()), library, file.digest));
}

Offer offerOf(const Plugin& plugin)
{
    Offer offer{{plugin, {}, {}}, {}, {}};
    const Result<> read = attempt([&] {
        if (plugin.kind == TERRANE_GENERATOR_KIND) {
            offer.type = valueOrThrow(GeneratorType::read(plugin));
        } else if (plugin.kind == TERRANE_CACHE_KIND) {
            valueOrThrow(LodCache::validate(plugin));
        } else if (plugin.kind == TERRANE_LOADER_KIND) {
            const auto& table = plugin.as<TerraneLoader>();
            if (table.size < sizeof(table) || !table.load || !table.unload || !textOf(table.extension).starts_with('.'))
                throwError("its TerraneLoader table is too short, or lacks a function or its extension");
            offer.extension = table.extension;
        } else {
            throwError("this Terrane has no use for plugins of the kind {:?}", plugin.kind);
        }
    });
    if (!read)
        offer.error = read.error();
    return offer;
}

std::vector<Plugin> loadScript(const std::shared_ptr<const SharedLibrary>& loaders, const PluginFile& file)
{
    for (const Plugin& loader : pluginsOf(loaders, *file.loader)) {
        if (offerOf(loader).extension != extensionOf(file.name))
            continue;
        std::string problem = "its loader refused it";
        const TerraneScript script{sizeof(script),
                                   file.name.c_str(),
                                   file.bytes.data(),
                                   file.bytes.size(),
                                   &problem,
                                   [](const TerraneScript* self, const char* message) {
                                       *static_cast<std::string*>(self->host_data) = textOf(message);
                                   }};
        const TerraneLibrary* library = loader.as<TerraneLoader>().load(&script);
        if (!library)
            throw Exception(problem);
        const std::shared_ptr<const TerraneLibrary> owner(
            library, [loader](const TerraneLibrary* loaded) { loader.as<TerraneLoader>().unload(loaded); });
        return valueOrThrow(readLibrary(library, owner, file.digest));
    }
    throwError("{} has no loader for it", file.loader->name);
}

} // namespace

Result<std::shared_ptr<const PluginFile>> PluginFile::read(const std::filesystem::path& path,
                                                           std::shared_ptr<const PluginFile> loader)
{
    QFile original(path);
    if (!QFileInfo(original).isFile()) // opening a pipe would wait for ever
        return failure("it is not a file");
    if (!original.open(QIODevice::ReadOnly))
        return failure("cannot read it: {}", original.errorString().toStdString());
    if (original.size() > qint64{1} << 30)
        return failure("it is larger than 1 GiB");
    std::string bytes = original.readAll().toStdString();
    const std::uint64_t digest = digestOf(bytes, loader ? loader->digest : 0);
    return std::make_shared<const PluginFile>(path.filename(), std::move(bytes), digest, std::move(loader));
}

DependencyDigests digestsOf(const std::set<std::filesystem::path>& libraries)
{
    DependencyDigests digests;
    for (const std::filesystem::path& library : libraries)
        digests[library] =
            PluginFile::read(library).transform([](const auto& file) { return file->digest; }).value_or(0);
    return digests;
}

bool areUnchanged(const DependencyDigests& libraries)
{
    return digestsOf({std::from_range, libraries | std::views::keys}) == libraries;
}

Result<std::vector<Offer>> loadHere(const PluginFile& file)
{
    return attempt([&] {
        const PluginFile& native = file.loader ? *file.loader : file;
        const auto library = std::make_shared<const SharedLibrary>(native.name, native.bytes);
        std::vector offers(std::from_range, (file.loader ? loadScript(library, file) : pluginsOf(library, file)) |
                                                std::views::transform(offerOf));
        // A script's loader answers for its own.
        for (Offer& offer : file.loader ? std::span<Offer>() : offers)
            offer.dependencies = library->dependencies();
        return offers;
    });
}

QString scratchPrefixOf(qint64 process)
{
    return QStringLiteral("terrane-%1-").arg(process);
}

std::string extensionOf(const std::filesystem::path& file)
{
    return lowered(file.extension().string());
}

} // namespace terrane
