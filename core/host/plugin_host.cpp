#include "host/plugin_host.hpp"

#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "generate/project.hpp"
#include "host/remote.hpp"

#include <QFile>
#include <QStandardPaths>

namespace terrane {

namespace fs = std::filesystem;

namespace {

/// Only running a file tells its id for certain. This looks for the id as a library would hold it, or as a script would
/// assign it.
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

} // namespace

fs::path Isolation::shippedFolder()
{
    return installFolder() / "lib/terrane/plugins";
}

std::vector<fs::path> PluginHost::searchPath(std::vector<fs::path> extra)
{
    for (const QByteArray& folder : qgetenv("TERRANE_PLUGIN_PATH").split(':'))
        if (!folder.isEmpty())
            extra.emplace_back(folder.toStdString());
    extra.push_back(userFolder());
    extra.push_back(Isolation::shippedFolder());
    return extra;
}

fs::path PluginHost::userFolder()
{
    return fs::path(
               QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)).toStdString()) /
           "terrane/plugins";
}

PluginHost::PluginHost(std::span<const fs::path> folders, Isolation isolation, Loading loading)
    : folders_(std::from_range, folders | std::views::transform(fullPath)), isolation_(std::move(isolation))
{
    if (loading == Loading::OnDemand)
        wanted_.emplace();
    scan({});
}

void PluginHost::need(std::string_view name)
{
    const std::string id = lowered(trimmed(name.substr(0, name.find('@'))));
    if (wanted_ && wanted_->insert(id).second && hasSkippedFiles_)
        scan({});
    if (!plugins_.generators.named(name) && !plugins_.cacheBackends.contains(id))
        needEverything();
}

void PluginHost::needEverything()
{
    if (std::exchange(wanted_, std::nullopt) && hasSkippedFiles_)
        scan({});
}

bool PluginHost::isWanted(const fs::path& path, const PluginFile& file) const
{
    return !wanted_ || isShipped(path) || (!file.loader && file.bytes.contains(TERRANE_LOADER_KIND)) ||
           std::ranges::any_of(*wanted_, std::bind_front(seemsToHold, std::cref(file)));
}

/// In order of precedence. Of a subfolder, only what is named after it counts.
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
        if (std::error_code error; !listed && (folder != userFolder() || fs::exists(folder, error)))
            records.push_back({{}, {}, {}, 0, folder, listed.error()});
        for (const fs::path& path : listed.value_or(std::set<fs::path>())) {
            if (std::error_code error; !fs::is_directory(path, error)) {
                add(path);
            } else if (!isHidden(path)) {
                watched_.insert(path);
                for (const fs::path& inner : listFolder(path).value_or(std::set<fs::path>()))
                    if (inner.stem() == path.filename())
                        add(inner);
            }
        }
    }
    return files;
}

bool PluginHost::isShipped(const fs::path& file) const
{
    std::error_code error;
    return fs::equivalent(file.parent_path(), isolation_.shipped, error);
}

PluginHost::Build PluginHost::load(const std::shared_ptr<const PluginFile>& file, bool shipped, const Build* earlier,
                                   const std::stop_token& stop) const
{
    const bool runsHere = isolation_.inProcess || (shipped && !file->loader);
    // What was shipped is read at once, so that no command waits for a helper that it has no use for.
    const bool needsTrial = rescanning_ || !(shipped || isolation_.inProcess);
    std::vector<Offer> offers;
    if (needsTrial)
        offers = valueOrThrow(loadInHelper(*file, runsHere && !isolation_.inProcess, isolation_.limits, stop));
    const auto isA = [](std::string_view kind) {
        return [kind](const Offer& offer) { return offer.type.plugin.kind == kind; };
    };
    if (!needsTrial || runsHere || std::ranges::any_of(offers, isA(TERRANE_CACHE_KIND))) {
        // The system's loader would hand the new build the copy of a library that the old build still holds.
        if (earlier != nullptr && !areUnchanged(earlier->dependencies))
            throwError("a library that it links has changed, and Terrane must be restarted to load that");
        offers = valueOrThrow(loadHere(*file));
    }
    // A shipped plugin's libraries are a part of Terrane, and never change its output.
    const DependencyDigests dependencies =
        shipped || offers.empty() ? DependencyDigests() : digestsOf(offers.front().dependencies);
    const std::uint64_t linked =
        std::ranges::fold_left(dependencies | std::views::values, std::uint64_t(), std::plus());
    for (Offer& offer : offers) {
        Plugin& plugin = offer.type.plugin;
        plugin.digest += linked;
        plugin.sourceDigest = shipped ? 0 : (digestOf(file->bytes) + linked) | 1;
        if (!runsHere && plugin.kind == TERRANE_GENERATOR_KIND)
            isolate(offer.type, file, dependencies, isolation_.limits);
    }
    return {file, std::move(offers), dependencies};
}

PluginHost::Entry PluginHost::refresh(const fs::path& path, std::shared_ptr<const PluginFile> loader,
                                      const std::stop_token& stop) const
{
    const auto old = std::ranges::find(entries_, path, &Entry::path);
    if (old != entries_.end() && !rescanning_)
        return *old;
    const std::shared_ptr<const Build> lastGood = old == entries_.end() ? nullptr : old->build;
    const std::uint64_t stamp = stampOf(path);
    const auto file = PluginFile::read(path, std::move(loader));
    if (!file)
        return {path, lastGood, file.error()};
    if (!isWanted(path, **file))
        return {};
    const std::uint64_t digest = (*file)->digest;
    const DependencyDigests linked =
        lastGood ? digestsOf({std::from_range, lastGood->dependencies | std::views::keys}) : DependencyDigests();
    const auto start = std::chrono::steady_clock::now();
    if (old != entries_.end() && old->error && old->refusal.digest == digest && old->refusal.stamp == stamp &&
        old->refusal.dependencies == linked && start < old->refusal.retryAfter)
        return *old;
    for (const Entry& known : entries_)
        if (known.build && known.build->file->digest == digest && isShipped(known.path) == isShipped(path) &&
            areUnchanged(known.build->dependencies))
            return {path, known.build, {}};

    Result<Build> build = attempt([&] { return load(*file, isShipped(path), lastGood.get(), stop); });
    const auto refuse = [&](const Error& why) {
        constexpr std::chrono::seconds pause(2);
        const auto now = std::chrono::steady_clock::now();
        return Entry{
            path, lastGood, why, {digest, stamp, linked, now - start < pause ? now + pause : decltype(now)::max()}};
    };
    if (!build)
        return refuse(build.error());
    if (lastGood) // a build that spoils a table is as bad as one that does not load
        for (const Offer& offer : build->offers)
            if (offer.error && std::ranges::none_of(lastGood->offers, &Offer::failed))
                return refuse(*offer.error);
    return {path, std::make_shared<const Build>(*std::move(build)), {}};
}

void PluginHost::admit(const Entry& entry, Plugins& plugins)
{
    if (!entry.build) {
        plugins.records.push_back({entry.path.stem(), {}, {}, 0, entry.path, entry.error});
        if (entry.error)
            plugins.generators.noteFailure(entry.path, *entry.error);
        return;
    }
    for (const Offer& offer : entry.build->offers) {
        GeneratorType type = offer.type;
        type.plugin.file = entry.path;
        const Plugin& plugin = type.plugin;
        std::optional<Error> refusal = offer.error;
        if (refusal)
            plugins.generators.noteFailure(entry.path, *refusal);
        if (!refusal && plugin.kind == TERRANE_CACHE_KIND && !plugins.cacheBackends.emplace(plugin.id, plugin).second)
            refusal = Error{"a file found earlier has the same id, and is used instead"};
        if (!refusal && plugin.kind == TERRANE_GENERATOR_KIND && !plugins.generators.add(type))
            refusal = Error{"a file found earlier has the same id and version, and is used instead"};
        plugins.records.push_back({plugin.id, plugin.kind.substr(0, plugin.kind.find('/')), plugin.name, plugin.version,
                                   entry.path, refusal ? refusal : entry.error, !refusal});
    }
}

bool PluginHost::rescan(const std::stop_token& stop)
{
    rescanning_ = true;
    wanted_.reset();
    return scan(stop);
}

bool PluginHost::scan(const std::stop_token& stop)
{
    Plugins plugins{{}, {}, {}, userFolder()};
    const std::vector<fs::path> files = listFiles(plugins.records);
    std::vector<Entry> entries(files.size());
    // By extension. Libraries need none, and bring the others.
    std::map<std::string, std::shared_ptr<const PluginFile>> loaders{{".so", nullptr}};
    const auto loadWhatCanBe = [&] {
        constexpr unsigned helpersAtOnce = 4;
        valueOrThrow(parallelFor(files.size(), helpersAtOnce, [&](std::size_t at) {
            if (const auto loader = loaders.find(extensionOf(files[at]));
                loader != loaders.end() && entries[at].path.empty())
                entries[at] = refresh(files[at], loader->second, stop);
        }));
    };
    loadWhatCanBe();
    for (const Entry& entry : entries)
        for (const Offer& offer : entry.build ? std::span(entry.build->offers) : std::span<const Offer>())
            if (!offer.extension.empty())
                loaders.emplace(offer.extension, entry.build->file);
    loadWhatCanBe();
    hasSkippedFiles_ = std::ranges::any_of(std::views::zip(files, entries), [&](const auto& pair) {
        return std::get<1>(pair).path.empty() && loaders.contains(extensionOf(std::get<0>(pair)));
    });
    std::erase_if(entries, [](const Entry& entry) { return entry.path.empty(); });

    for (const Entry& entry : entries) {
        admit(entry, plugins);
        for (const auto& [library, digest] : entry.build ? entry.build->dependencies : DependencyDigests())
            watched_.insert({library.parent_path(), realPath(library).parent_path()});
        if (std::error_code error; fs::is_symlink(entry.path, error))
            watched_.insert(fullPath(entry.path.parent_path() / fs::read_symlink(entry.path, error)).parent_path());
    }
    const bool changed =
        plugins.records != plugins_.records || !std::ranges::equal(entries, entries_, {}, &Entry::build, &Entry::build);
    entries_ = std::move(entries);
    plugins_ = std::move(plugins);
    return changed;
}

} // namespace terrane
