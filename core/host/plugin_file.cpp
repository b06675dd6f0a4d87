#include "host/plugin_file.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "import/model.hpp"
#include "lod/cache.hpp"
#include "system/files.hpp"
#include "system/shared_library.hpp"
#include "world/asset_files.hpp"

#include <fstream>

namespace terrane {
namespace {

std::vector<Plugin> pluginsOf(const std::shared_ptr<const SharedLibrary>& library, const PluginFile& file)
{
    const auto entry = reinterpret_cast<decltype(&terrane_plugin_entry)>(library->symbol("terrane_plugin_entry"));
    if (!entry)
        throwError(ErrorCode::Unsupported, "it is not a Terrane plugin: it does not export terrane_plugin_entry");
    return valueOrThrow(readLibrary(entry(&hostTable()), library, file.digest));
}

Object readObjectFile(const std::filesystem::path& file, const Warn& warn)
{
    const Result<Model> model = Model::read(file);
    if (!model) // The caller names the file.
        throwError(model.error().code, "{}", model.error().message.substr(model.error().message.find(": ") + 2));
    std::ranges::for_each(model->warnings, warn);
    return model->clip ? objectOf(*model->clip) : Object({}, {});
}

std::uint64_t withModules(std::uint64_t digest, const ScriptModules& modules)
{
    for (const auto& [path, source] : modules.sources)
        digest = digestOf(source, digestOf(path, digest));
    return digest;
}

PluginDescriptor describePlugin(const Plugin& plugin)
{
    PluginDescriptor descriptor{{plugin, {}, {}}, {}, {}};
    const Result<> read = attempt([&] {
        if (plugin.kind == TERRANE_GENERATOR_KIND) {
            descriptor.type = valueOrThrow(GeneratorType::read(plugin));
            descriptor.type.readObject = readObjectFile;
        } else if (plugin.kind == TERRANE_CACHE_KIND) {
            valueOrThrow(LodCache::validate(plugin));
        } else if (plugin.kind == TERRANE_LOADER_KIND) {
            const auto table = plugin.copyTable<TerraneLoader>();
            if (!table.load || !table.unload || !textOf(table.extension).starts_with('.'))
                throwError(ErrorCode::PluginFailed,
                           "its TerraneLoader table is too short, or lacks a function or its extension");
            descriptor.extension = table.extension;
        } else {
            throwError(ErrorCode::Unsupported, "this Terrane has no use for plugins of the kind {:?}", plugin.kind);
        }
    });
    if (!read)
        descriptor.error = read.error();
    return descriptor;
}

Plugin loaderOf(const std::shared_ptr<const SharedLibrary>& loaders, const PluginFile& file)
{
    for (const Plugin& loader : pluginsOf(loaders, *file.loader))
        if (describePlugin(loader).extension == extensionOf(file.name))
            return loader;
    throwError(ErrorCode::Unsupported, "{} has no loader for it", file.loader->name);
}

/// Shows a script to its loader, and returns the reason if the loader says that it failed.
std::optional<std::string> withScriptTable(const PluginFile& file, const std::function<void(const TerraneScript*)>& use)
{
    std::optional<std::string> problem;
    std::vector<TerraneModule> modules;
    modules.reserve(file.modules.sources.size());
    for (const auto& [path, source] : file.modules.sources)
        modules.push_back({path.c_str(), source.data(), source.size()});
    const auto fail = [](const TerraneScript* self, const char* message) {
        *static_cast<std::optional<std::string>*>(self->host_data) = textOf(message);
    };
    const TerraneScript script{sizeof(script), file.name.c_str(), file.bytes.data(), file.bytes.size(), &problem,
                               fail,           modules.size(),    modules.data()};
    use(&script);
    return problem;
}

std::vector<Plugin> loadScript(const std::shared_ptr<const SharedLibrary>& loaders, const PluginFile& file)
{
    const Plugin loader = loaderOf(loaders, file);
    const auto table = loader.copyTable<TerraneLoader>();
    const TerraneLibrary* library = nullptr;
    const auto problem = withScriptTable(file, [&](const TerraneScript* script) { library = table.load(script); });
    if (!library)
        throw Exception({ErrorCode::PluginFailed, problem.value_or("its loader refused it")});
    // The deleter holds `loader` to keep its library loaded.
    const std::shared_ptr<const TerraneLibrary> owner(
        library, [loader, unload = table.unload](const TerraneLibrary* loaded) { unload(loaded); });
    return valueOrThrow(readLibrary(library, owner, file.digest));
}

} // namespace

Result<std::shared_ptr<const PluginFile>> PluginFile::read(const std::filesystem::path& path,
                                                           std::shared_ptr<const PluginFile> loader)
{
    std::error_code error;
    if (!is_regular_file(path, error)) // Opening a pipe would wait for ever.
        return failure(ErrorCode::Invalid, "it is not a file");
    waitWhileWritten(path);
    Result<std::ifstream> opened = attempt([&] { return openToRead(path); });
    if (!opened)
        return std::unexpected(opened.error());
    std::ifstream& in = *opened;
    const std::streamoff size = in.seekg(0, std::ios::end).tellg();
    if (size < 0)
        return failure(ErrorCode::Io, "cannot read it: {}", std::generic_category().message(errno));
    if (size > 1 << 30)
        return failure(ErrorCode::TooLarge, "it is larger than 1 GiB");
    std::string bytes(static_cast<std::size_t>(size), '\0');
    bytes.resize(static_cast<std::size_t>(in.seekg(0).read(bytes.data(), size).gcount())); // It may have shrunk.
    return attempt([&] {
        const std::filesystem::path folder = realPath(path).parent_path();
        ScriptModules modules =
            loader && extensionOf(path) == ".lua" ? ScriptModules::of(bytes, folder) : ScriptModules();
        const std::uint64_t digest = withModules(digestOf(bytes, loader ? loader->digest : 0), modules);
        return std::make_shared<const PluginFile>(path.filename().string(), std::move(bytes), digest, std::move(loader),
                                                  folder, std::move(modules));
    });
}

std::uint64_t PluginFile::sourceDigest() const
{
    return withModules(digestOf(bytes), modules);
}

std::size_t PluginFile::size() const
{
    std::size_t total = bytes.size() + (loader ? loader->bytes.size() : 0);
    for (const std::string& source : modules.sources | std::views::values)
        total += source.size();
    return total;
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

std::vector<PluginDescriptor> loadInProcess(const PluginFile& file)
{
    const PluginFile& native = file.loader ? *file.loader : file;
    const auto library = std::make_shared<const SharedLibrary>(native.name, native.bytes, native.folder);
    std::vector descriptors(std::from_range, (file.loader ? loadScript(library, file) : pluginsOf(library, file)) |
                                                 std::views::transform(describePlugin));
    // The libraries of a script's loader are tracked with the loader's own file.
    for (PluginDescriptor& descriptor : file.loader ? std::span<PluginDescriptor>() : descriptors)
        descriptor.dependencies = library->dependencies();
    for (PluginDescriptor& descriptor : descriptors)
        descriptor.type.plugin.folder = file.folder;
    return descriptors;
}

void runEditingScript(const PluginFile& file, TerraneEditor& editor)
{
    const PluginFile& native = *file.loader;
    const Plugin loader =
        loaderOf(std::make_shared<const SharedLibrary>(native.name, native.bytes, native.folder), file);
    const auto edit = loader.copyTable<TerraneLoader>().edit;
    if (edit == nullptr)
        throwError(ErrorCode::Unsupported, "{} cannot run scripts that edit", native.name);
    if (const auto problem = withScriptTable(file, [&](const TerraneScript* script) { edit(script, &editor); }))
        throw Exception({ErrorCode::PluginFailed, *problem});
}

std::string extensionOf(const std::filesystem::path& file)
{
    return lowered(file.extension().string());
}

} // namespace terrane
