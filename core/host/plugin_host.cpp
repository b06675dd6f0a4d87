#include "host/plugin_host.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "host/remote.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"

namespace terrane {

namespace fs = std::filesystem;

namespace {

/// Only running a file reveals its id for certain. This looks for the id as a library would hold it, or as a script
/// would assign it.
bool seemsToHold(const PluginFile& file, const std::string& id)
{
    const std::string_view bytes = file.bytes;
    if (lowered(fs::path(file.name).stem().string()) == id)
        return true;
    if (!file.loader)
        return bytes.contains(id + '\0');
    for (std::size_t at = bytes.find(id); at != std::string_view::npos; at = bytes.find(id, at + 1)) {
        const std::size_t before = at == 0 ? at : bytes.find_last_not_of("\"'[ \t\r\n", at - 1);
        if (before < at && bytes[before] == '=' && bytes.find_first_of("\"']", at) == at + id.size())
            return true;
    }
    return false;
}

bool isNamedAfterFolder(const fs::path& file)
{
    return file.stem() == file.parent_path().filename();
}

/// Returns whether a script lies beside a project's main file, and makes no attempt to be a generator.
bool isPlainModule(const fs::path& path, const PluginFile& file)
{
    const fs::path folder = path.parent_path();
    return extensionOf(path) == ".lua" && !isNamedAfterFolder(path) &&
           !findInAnyCase(folder, folder.filename().string() + ".lua").empty() && !usesLuaName(file.bytes, "id") &&
           !usesLuaName(file.bytes, "create");
}

} // namespace

PluginHost::PluginHost(std::span<const fs::path> folders, HostPaths paths, Isolation isolation, Loading loading)
    : folders_(std::from_range, folders | std::views::transform(fullPath)),
      paths_(std::move(paths)),
      isolation_(std::move(isolation)),
      loading_(loading)
{
    keepFreedMemory();
    if (loading != Loading::Everything)
        wanted_.emplace();
    scan({});
}

void PluginHost::load(std::string_view name)
{
    const std::string id = lowered(trimmed(name.substr(0, name.find('@'))));
    if (wanted_ && wanted_->insert(id).second && !skipped_.empty())
        scan({});
    if (!plugins_.generators.named(name) && !plugins_.cacheBackends.contains(id))
        loadEverything();
}

void PluginHost::loadShipped()
{
    if (!std::exchange(wantsShipped_, true) && !skipped_.empty())
        scan({});
}

void PluginHost::loadEverything()
{
    if (std::exchange(wanted_, std::nullopt) && !skipped_.empty())
        scan({});
}

void PluginHost::addFolders(std::span<const fs::path> folders)
{
    const std::size_t before = folders_.size();
    for (const fs::path& folder : folders)
        if (!std::ranges::contains(folders_, folder))
            folders_.push_back(folder);
    if (folders_.size() > before)
        scan({});
}

void PluginHost::controlStartsWith(StartControl control)
{
    startControl_ = std::move(control);
    plugins_.generators.controlStartsWith(startControl_);
}

/// A shipped generator's file is named after its id, or "id-version", so a command need not read the others.
bool PluginHost::isRuledOutByName(const fs::path& path) const
{
    const std::string name = path.stem().string();
    const auto holds = [&](const std::string& id) {
        const auto file = paths_.shippedFiles.find(id);
        return (file == paths_.shippedFiles.end() ? id : file->second) == name.substr(0, name.find('-'));
    };
    return wanted_ && !wantsShipped_ && name != paths_.shippedLoader && std::ranges::none_of(*wanted_, holds) &&
           isShipped(path);
}

bool PluginHost::isWanted(const fs::path& path, const PluginFile& file) const
{
    return !wanted_ || (wantsShipped_ && isShipped(path)) ||
           (!file.loader && file.bytes.contains(TERRANE_LOADER_KIND)) ||
           std::ranges::any_of(*wanted_, std::bind_front(seemsToHold, std::cref(file)));
}

/// Returns the files in order of precedence. In a subfolder, only the files that are named after it count.
std::vector<fs::path> PluginHost::listFiles(std::vector<PluginRecord>& records)
{
    watched_.clear();
    std::vector<fs::path> files;
    const auto add = [&](const fs::path& file) {
        if (!isHidden(file) && !std::ranges::contains(files, file))
            files.push_back(file);
    };
    for (const fs::path& folder : folders_) {
        watched_.insert(folder);
        const Result<std::set<fs::path>> listed = listFolder(folder);
        if (std::error_code error; !listed && (folder != paths_.userPlugins || fs::exists(folder, error)))
            records.push_back({{}, {}, {}, 0, folder, listed.error()});
        for (const fs::path& path : listed.value_or(std::set<fs::path>())) {
            if (std::error_code error; !fs::is_directory(path, error)) {
                add(path);
            } else if (!isHidden(path)) {
                watched_.insert(path);
                for (const fs::path& inner : listFolder(path).value_or(std::set<fs::path>()))
                    if (isNamedAfterFolder(inner))
                        add(inner);
            }
        }
    }
    return files;
}

bool PluginHost::isShipped(const fs::path& file) const
{
    std::error_code error;
    return fs::equivalent(file.parent_path(), paths_.shippedPlugins, error) ||
           (isNamedAfterFolder(file) && fs::equivalent(file.parent_path().parent_path(), paths_.shippedPlugins, error));
}

PluginHost::Build PluginHost::loadBuild(const std::shared_ptr<const PluginFile>& file, bool shipped,
                                        const Build* earlier, const std::stop_token& stop) const
{
    const bool runsHere = isolation_.inProcess || (shipped && !file->loader && !isolation_.includesShipped);
    // Shipped files load without a trial at first, so that no command waits for a helper that it has no use for.
    const bool needsTrial = rescanning_ || (!runsHere && (!shipped || loading_ == Loading::Minimal));
    std::vector<PluginDescriptor> descriptors;
    const IsolatedFile isolated{file, paths_, isolation_.limits};
    if (needsTrial)
        descriptors = isolated.describe(runsHere && !isolation_.inProcess, stop);
    const auto isA = [](std::string_view kind) {
        return [kind](const PluginDescriptor& descriptor) { return descriptor.type.plugin.kind == kind; };
    };
    if (!needsTrial || runsHere || std::ranges::any_of(descriptors, isA(TERRANE_CACHE_KIND))) {
        // The system's loader would hand the new build the copy of a library that the old build still holds.
        if (earlier != nullptr && !areUnchanged(earlier->dependencies))
            throwError(ErrorCode::PluginFailed,
                       "a library that it links has changed, and Terrane must be restarted to load that");
        descriptors = loadInProcess(*file);
    }
    // A shipped plugin's libraries are a part of Terrane, and never change its output.
    const DependencyDigests dependencies =
        shipped || descriptors.empty() ? DependencyDigests() : digestsOf(descriptors.front().dependencies);
    const std::uint64_t linked =
        std::ranges::fold_left(dependencies | std::views::values, std::uint64_t(), std::plus());
    for (PluginDescriptor& descriptor : descriptors) {
        Plugin& plugin = descriptor.type.plugin;
        plugin.digest += linked;
        plugin.sourceDigest = shipped ? 0 : (file->sourceDigest() + linked) | 1;
        plugin.folder = file->folder;
        for (const std::string& module : file->modules.sources | std::views::keys)
            plugin.modules.push_back(file->folder / module);
        if (!runsHere && plugin.kind == TERRANE_GENERATOR_KIND)
            isolated.isolate(descriptor.type, dependencies);
    }
    return {file, std::move(descriptors), dependencies};
}

PluginHost::Entry PluginHost::refresh(const fs::path& path, std::shared_ptr<const PluginFile> loader,
                                      const std::stop_token& stop) const
{
    const auto old = std::ranges::find(entries_, path, &Entry::path);
    if (old != entries_.end() && !rescanning_)
        return *old;
    if (isRuledOutByName(path))
        return {.path = path, .build = {}, .error = {}, .isSkipped = true};
    const std::uint64_t stamp = stampOf(path);
    // The shipped libraries are large, and reading them would delay the reload of every script.
    if (old != entries_.end() && !old->error && old->stamp == stamp && !loader && isShipped(path))
        return *old;
    const auto skipped = rescanning_ ? skipped_.end() : skipped_.find(path);
    const auto file =
        skipped != skipped_.end() && skipped->second ? skipped->second : PluginFile::read(path, std::move(loader));
    if (!file)
        return {path, old == entries_.end() ? nullptr : old->build, file.error()};
    if (!isWanted(path, **file))
        return {.path = path, .build = {}, .error = {}, .file = *file, .isSkipped = true};
    const bool hadBuild = old != entries_.end() && old->build;
    Entry entry = !hadBuild && isPlainModule(path, **file)
                      ? Entry{path, {}, {}}
                      : load(old == entries_.end() ? nullptr : &*old, path, *file, stamp, stop);
    entry.file = entry.build && !entry.error ? entry.build->file : *file;
    entry.stamp = stamp;
    return entry;
}

PluginHost::Entry PluginHost::load(const Entry* old, const fs::path& path,
                                   const std::shared_ptr<const PluginFile>& file, std::uint64_t stamp,
                                   const std::stop_token& stop) const
{
    const std::shared_ptr<const Build> lastGood = old != nullptr ? old->build : nullptr;
    const std::uint64_t digest = file->digest;
    const DependencyDigests linked =
        lastGood ? digestsOf({std::from_range, lastGood->dependencies | std::views::keys}) : DependencyDigests();
    const auto start = std::chrono::steady_clock::now();
    if (old != nullptr && old->error && old->failedLoad.digest == digest && old->failedLoad.stamp == stamp &&
        old->failedLoad.dependencies == linked && start < old->failedLoad.retryAfter)
        return *old;
    for (const Entry& known : entries_)
        if (known.build && known.build->file->digest == digest && known.build->file->folder == file->folder &&
            isShipped(known.path) == isShipped(path) && areUnchanged(known.build->dependencies))
            return {path, known.build, {}};

    Result<Build> build = attempt([&] { return loadBuild(file, isShipped(path), lastGood.get(), stop); });
    const auto refuse = [&](const Error& why) {
        constexpr std::chrono::seconds pause(2);
        const auto now = std::chrono::steady_clock::now();
        return Entry{
            path, lastGood, why, {digest, stamp, linked, now - start < pause ? now + pause : decltype(now)::max()}};
    };
    if (!build)
        return refuse(build.error());
    if (lastGood) // A build that breaks a table is as bad as a build that does not load.
        for (const PluginDescriptor& descriptor : build->descriptors)
            if (descriptor.error && std::ranges::none_of(lastGood->descriptors, &PluginDescriptor::failed))
                return refuse(*descriptor.error);
    return {path, std::make_shared<const Build>(*std::move(build)), {}};
}

/// Returns the modules that the scripts require, and the libraries that the plugins link.
std::set<fs::path> PluginHost::partsOf(std::span<const Entry> entries)
{
    std::set<fs::path> parts;
    for (const Entry& entry : entries) {
        if (entry.file)
            for (const std::string& module : entry.file->modules.sources | std::views::keys)
                if (module != entry.file->name)
                    parts.insert(realPath(entry.file->folder / module));
        if (entry.build)
            parts.insert_range(entry.build->dependencies | std::views::keys | std::views::transform(realPath));
    }
    return parts;
}

/// Within each folder, this puts first the files that are named after their plugin, so that no backup hides one.
void PluginHost::preferNamesakes(std::vector<Entry>& entries) const
{
    std::ranges::stable_sort(entries, {}, [this](const Entry& entry) {
        const auto holds = [&](const fs::path& folder) {
            const fs::path parent = entry.path.parent_path();
            return parent == folder || (isNamedAfterFolder(entry.path) && parent.parent_path() == folder);
        };
        const auto isNamesake = [&](const PluginDescriptor& descriptor) {
            return descriptor.type.plugin.id == lowered(entry.path.stem().string());
        };
        return std::pair(std::ranges::find_if(folders_, holds),
                         !entry.build || std::ranges::none_of(entry.build->descriptors, isNamesake));
    });
}

void PluginHost::addToPlugins(const Entry& entry, Plugins& plugins) const
{
    if (!entry.build) {
        plugins.records.push_back({entry.path.stem().string(), {}, {}, 0, entry.path, entry.error});
        if (entry.error)
            plugins.generators.noteFailure(entry.path, *entry.error);
        return;
    }
    for (const PluginDescriptor& descriptor : entry.build->descriptors) {
        GeneratorType type = descriptor.type;
        type.plugin.file = entry.path;
        type.plugin.cacheFolder = paths_.cache;
        type.startControl = startControl_;
        type.home = paths_.home;
        const Plugin& plugin = type.plugin;
        std::optional<Error> error = descriptor.error;
        if (error)
            plugins.generators.noteFailure(entry.path, *error);
        const Plugin* winner = nullptr;
        if (!error && plugin.kind == TERRANE_GENERATOR_KIND) {
            winner = plugins.generators.add(type);
        } else if (!error && plugin.kind == TERRANE_CACHE_KIND) {
            const auto [place, isNew] = plugins.cacheBackends.emplace(plugin.id, plugin);
            winner = isNew ? nullptr : &place->second;
        }
        if (winner != nullptr)
            error = Error{ErrorCode::AlreadyExists,
                          std::format("{} has the same id, and is used instead", winner->file.string())};
        plugins.records.push_back({plugin.id, plugin.kind.substr(0, plugin.kind.find('/')), plugin.name, plugin.version,
                                   entry.path, error ? error : entry.error, !error});
    }
}

void PluginHost::watchSourcesOf(const Entry& entry)
{
    if (entry.file)
        watched_.insert_range(entry.file->modules.folders);
    for (const auto& [library, digest] : entry.build ? entry.build->dependencies : DependencyDigests())
        watched_.insert({library.parent_path(), realPath(library).parent_path()});
    // This differs if the file is a link.
    if (const fs::path folder = realPath(entry.path).parent_path(); folder != realPath(entry.path.parent_path()))
        watched_.insert(folder);
}

bool PluginHost::rescan(const std::stop_token& stop)
{
    rescanning_ = true;
    wanted_.reset();
    return scan(stop);
}

bool PluginHost::scan(const std::stop_token& stop)
{
    Plugins plugins{{}, {}, {}, paths_, folders_, {}, isolation_.limits};
    const std::vector<fs::path> files = listFiles(plugins.records);
    std::vector<Entry> entries(files.size());
    // Maps extensions to loaders. Libraries need no loader, and load first, since they hold the loaders for scripts.
    std::map<std::string, std::shared_ptr<const PluginFile>> loaders{
        {std::string(conventions().libraryExtension), nullptr}};
    const auto loadFilesWithLoaders = [&] {
        constexpr unsigned maxHelpers = 4;
        valueOrThrow(parallelFor(files.size(), Executor(maxHelpers), [&](std::size_t at) {
            if (const auto loader = loaders.find(extensionOf(files[at]));
                loader != loaders.end() && entries[at].path.empty())
                entries[at] = refresh(files[at], loader->second, stop);
        }));
    };
    loadFilesWithLoaders();
    for (const Entry& entry : entries)
        for (const PluginDescriptor& descriptor :
             entry.build ? std::span(entry.build->descriptors) : std::span<const PluginDescriptor>())
            if (!descriptor.extension.empty())
                loaders.emplace(descriptor.extension, entry.build->file);
    loadFilesWithLoaders();
    plugins.loaders = loaders;
    skipped_.clear();
    for (const Entry& entry : entries | std::views::filter(&Entry::isSkipped))
        skipped_.emplace(entry.path, entry.file);
    std::erase_if(entries, [](const Entry& entry) { return entry.path.empty() || entry.isSkipped; });

    preferNamesakes(entries);
    const std::set<fs::path> parts = partsOf(entries);
    for (const Entry& entry : entries) {
        if (entry.build || (entry.error && (isNamedAfterFolder(entry.path) || !parts.contains(realPath(entry.path)))))
            addToPlugins(entry, plugins);
        watchSourcesOf(entry);
    }
    const bool changed =
        plugins.records != plugins_.records || !std::ranges::equal(entries, entries_, {}, &Entry::build, &Entry::build);
    entries_ = std::move(entries);
    plugins_ = std::move(plugins);
    return changed;
}

} // namespace terrane
