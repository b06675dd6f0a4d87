#include "host/plugin_host.hpp"

#include "base/parallel.hpp"
#include "base/system.hpp"
#include "generate/project.hpp"
#include "host/remote.hpp"

#include <QFile>
#include <QStandardPaths>

namespace terrane {

namespace fs = std::filesystem;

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

PluginHost::PluginHost(std::span<const fs::path> folders, Isolation isolation)
    : folders_(std::from_range, folders | std::views::transform(fullPath)), isolation_(std::move(isolation))
{
    rescan();
    started_ = true;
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

std::vector<Offer> PluginHost::load(const std::shared_ptr<const PluginFile>& file, bool shipped,
                                    const std::stop_token& stop) const
{
    const bool runsHere = isolation_.inProcess || (shipped && !file->loader);
    // What was shipped is read at once, so that no command waits for a helper that it has no use for.
    const bool needsTrial = started_ || !(shipped || isolation_.inProcess);
    std::vector<Offer> offers;
    if (needsTrial)
        offers = orAbort(loadInHelper(*file, runsHere && !isolation_.inProcess, isolation_.limits, stop));
    const auto isA = [](std::string_view kind) {
        return [kind](const Offer& offer) { return offer.type.plugin.kind == kind; };
    };
    if (!needsTrial || runsHere || std::ranges::any_of(offers, isA(TERRANE_CACHE_KIND)))
        offers = orAbort(loadHere(*file));
    if (!runsHere)
        for (Offer& offer : offers | std::views::filter(isA(TERRANE_GENERATOR_KIND)))
            isolate(offer.type, file, isolation_.limits);
    return offers;
}

PluginHost::Entry PluginHost::refresh(const fs::path& path, std::shared_ptr<const PluginFile> loader,
                                      const std::stop_token& stop) const
{
    const auto old = std::ranges::find(entries_, path, &Entry::path);
    Entry entry{path, old == entries_.end() ? nullptr : old->build, {}, 0};
    const auto file = PluginFile::read(path, std::move(loader));
    if (!file) {
        entry.error = file.error();
        return entry;
    }
    const std::uint64_t digest = (*file)->digest;
    if (old != entries_.end() && old->error && old->refused == digest)
        return *old;
    for (const Entry& known : entries_)
        if (known.build && known.build->file->digest == digest && isShipped(known.path) == isShipped(path))
            return {path, known.build, {}, 0};

    Result<std::vector<Offer>> offers = attempt([&] { return load(*file, isShipped(path), stop); });
    if (offers && entry.build) // a build that spoils a table is as bad as one that does not load
        for (const Offer& offer : *offers)
            if (offer.error && std::ranges::none_of(entry.build->offers, &Offer::failed))
                return {path, entry.build, offer.error, digest};
    if (!offers)
        return {path, entry.build, offers.error(), digest};
    return {path, std::make_shared<const Build>(*file, *std::move(offers)), {}, 0};
}

void PluginHost::admit(const Entry& entry, Plugins& plugins)
{
    if (!entry.build) {
        plugins.records.push_back({entry.path.stem(), {}, {}, 0, entry.path, entry.error});
        if (entry.error)
            plugins.generators.noteFailure(entry.path.filename().string(), *entry.error);
        return;
    }
    for (const Offer& offer : entry.build->offers) {
        const Plugin& plugin = offer.type.plugin;
        std::optional<Error> refusal = offer.error;
        if (refusal)
            plugins.generators.noteFailure(entry.path.filename().string(), *refusal);
        if (!refusal && plugin.kind == TERRANE_CACHE_KIND && !plugins.cacheBackends.emplace(plugin.id, plugin).second)
            refusal = Error{"a file found earlier has the same id, and is used instead"};
        if (!refusal && plugin.kind == TERRANE_GENERATOR_KIND && !plugins.generators.add(offer.type))
            refusal = Error{"a file found earlier has the same id and version, and is used instead"};
        plugins.records.push_back({plugin.id, plugin.kind.substr(0, plugin.kind.find('/')), plugin.name, plugin.version,
                                   entry.path, refusal ? refusal : entry.error, !refusal});
    }
}

bool PluginHost::rescan(const std::stop_token& stop)
{
    Plugins plugins{{}, {}, {}, userFolder()};
    const std::vector<fs::path> files = listFiles(plugins.records);
    std::vector<Entry> entries(files.size());
    // By extension. Libraries need none, and bring the others.
    std::map<std::string, std::shared_ptr<const PluginFile>> loaders{{".so", nullptr}};
    const auto loadWhatCanBe = [&] {
        constexpr unsigned helpersAtOnce = 4;
        orAbort(parallelFor(files.size(), helpersAtOnce, [&](std::size_t at) {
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
    std::erase_if(entries, [](const Entry& entry) { return entry.path.empty(); });

    for (const Entry& entry : entries) {
        admit(entry, plugins);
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
