#include "host/plugin_file.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "lod/cache.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QLibrary>
#include <QTemporaryDir>
#include <mutex>
#include <terrane/loader.h>

namespace terrane {
namespace {

/// The system's loader has a lock too, but ThreadSanitizer cannot see that one.
std::mutex loaderMutex;

std::vector<Plugin> loadLibrary(const PluginFile& file)
{
    orAbort(requireWholeLibrary(std::as_bytes(std::span(file.bytes))));
    // Once loaded it needs no name. The loader would mistake a second file of the same name for the first.
    // The folder is private, because QLibrary first tries a subfolder of it, which anyone could make in /tmp.
    const QTemporaryDir folder(QDir::temp().filePath(scratchPrefixOf(QCoreApplication::applicationPid()) + "XXXXXX"));
    QFile copy(folder.filePath(QString::fromStdString(file.name).right(60)));
    if (!copy.open(QIODevice::WriteOnly) ||
        copy.write(file.bytes.data(), std::ssize(file.bytes)) != std::ssize(file.bytes) || !copy.flush())
        abortWith("cannot copy it to {}: {}", QDir::tempPath().toStdString(),
                  (folder.isValid() ? copy.errorString() : folder.errorString()).toStdString());

    const std::shared_ptr<QLibrary> library(new QLibrary(copy.fileName()), [](QLibrary* loaded) {
        const std::scoped_lock lock(loaderMutex);
        loaded->unload();
        delete loaded;
    });
    library->setLoadHints(QLibrary::ResolveAllSymbolsHint);
    if (const std::scoped_lock lock(loaderMutex); !library->load())
        abortWith("it does not load: {}", library->errorString().section(copy.fileName() + ": ", -1).toStdString());
    const auto entry = reinterpret_cast<decltype(&terrane_plugin_entry)>(library->resolve("terrane_plugin_entry"));
    if (!entry)
        abortWith("it is not a Terrane plugin: it does not export terrane_plugin_entry");
    return orAbort(readLibrary(entry(&hostTable()), library, file.digest));
}

Offer offerOf(const Plugin& plugin)
{
    Offer offer{{plugin, {}, {}}, {}, {}};
    const Result<> read = attempt([&] {
        if (plugin.kind == TERRANE_GENERATOR_KIND) {
            offer.type = orAbort(GeneratorType::read(plugin));
        } else if (plugin.kind == TERRANE_CACHE_KIND) {
            orAbort(LodCache::validate(plugin));
        } else if (plugin.kind == TERRANE_LOADER_KIND) {
            const auto& table = plugin.as<TerraneLoader>();
            if (table.size < sizeof(table) || !table.load || !table.unload || !textOf(table.extension).starts_with('.'))
                abortWith("its TerraneLoader table is too short, or lacks a function or its extension");
            offer.extension = table.extension;
        } else {
            abortWith("this Terrane has no use for plugins of the kind {:?}", plugin.kind);
        }
    });
    if (!read)
        offer.error = read.error();
    return offer;
}

std::vector<Plugin> loadScript(const PluginFile& file)
{
    for (const Plugin& loader : loadLibrary(*file.loader)) {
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
            throw Abort(problem);
        const std::shared_ptr<const TerraneLibrary> owner(
            library, [loader](const TerraneLibrary* loaded) { loader.as<TerraneLoader>().unload(loaded); });
        return orAbort(readLibrary(library, owner, file.digest));
    }
    abortWith("{} has no loader for it", file.loader->name);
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

Result<std::vector<Offer>> loadHere(const PluginFile& file)
{
    return attempt([&] {
        return std::vector(std::from_range,
                           (file.loader ? loadScript(file) : loadLibrary(file)) | std::views::transform(offerOf));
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
