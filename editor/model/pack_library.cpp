#include "model/pack_library.hpp"

#include "formats/block_registry.hpp"
#include "system/files.hpp"

#include <QSettings>

namespace terrane {
namespace {

/// Holds the time and size of each file in some packs.
using PackStamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

PackStamps stampsOf(std::span<const std::filesystem::path> packs, FolderWatcher::Folders& folders)
{
    PackStamps stamps;
    for (const std::filesystem::path& pack : packs) {
        FileTree tree = listTree(pack).value_or(FileTree());
        folders.insert(pack.parent_path());
        std::error_code missing;
        if (is_directory(pack, missing))
            folders.merge(tree.folders);
        else
            tree.files.insert(pack);
        for (const std::filesystem::path& file : tree.files)
            stamps[file] = {modifiedAt(file), file_size(file, missing)};
    }
    return stamps;
}

} // namespace

/// Carries calls from other threads to the library, which the models and a discarded watcher may outlive.
struct PackLibrary::Mailbox {
    std::mutex mutex;
    PackLibrary* library = nullptr;

    void post(const std::function<void(PackLibrary&)>& call)
    {
        const std::scoped_lock lock(mutex);
        if (library != nullptr)
            QMetaObject::invokeMethod(library, [call, self = library] { call(*self); }, Qt::QueuedConnection);
    }
};

PackLibrary::PackLibrary(BackgroundQueue& background, Notifications& notifications)
    : background_(background), notifications_(notifications), mailbox_(std::make_shared<Mailbox>())
{
    mailbox_->library = this;
    const QSettings settings;
    choice_.isOn = settings.value("packs/on", true).toBool();
    choice_.game = pathFromQt(settings.value("packs/game").toString());
    for (const QString& pack : settings.value("packs/list").toStringList())
        choice_.packs.push_back(pathFromQt(pack));
    watch();
}

PackLibrary::~PackLibrary()
{
    const std::scoped_lock lock(mailbox_->mutex);
    mailbox_->library = nullptr;
}

void PackLibrary::choose(Choice choice)
{
    choice_ = std::move(choice);
    QSettings settings;
    settings.setValue("packs/on", choice_.isOn);
    settings.setValue("packs/game", pathToQt(choice_.game));
    settings.setValue("packs/list", choice_.packs | std::views::transform(pathToQt) | std::ranges::to<QStringList>());
    watch();
    Q_EMIT choiceChanged();
}

void PackLibrary::add(const std::filesystem::path& path)
{
    background_.run([this, pack = fullPath(path)] -> Continuation {
        const ResourcePacks alone = ResourcePacks::open(std::span(&pack, 1));
        if (!alone.failures.empty())
            throwError(alone.failures.front().code, "cannot use {}", alone.failures.front().message);
        // A pack may hold copies of the game's files too, but only the game comes as a jar that has them.
        return [this, pack, isGameJar = alone.hasGame && pack.extension() == ".jar"] {
            Choice choice = choice_;
            choice.isOn = true;
            std::erase(choice.packs, pack);
            (isGameJar ? choice.game : choice.packs.emplace_back()) = pack;
            choose(std::move(choice));
        };
    });
}

void PackLibrary::watch()
{
    auto scan = [choice = choice_, mailbox = mailbox_, number = ++watcherNumber_, home = pathFromQt(QDir::homePath()),
                 installed = std::optional<std::filesystem::path>(),
                 last = std::optional<PackStamps>()](const std::stop_token&) mutable {
        if (!last)
            installed = findInstalledGame(home);
        std::vector<std::filesystem::path> paths;
        if (choice.isOn) {
            paths = choice.packs;
            if (const std::filesystem::path game = choice.game.empty() ? installed.value_or("") : choice.game;
                !game.empty())
                paths.insert(paths.begin(), game);
        }
        FolderWatcher::Folders folders;
        if (const PackStamps stamps = stampsOf(paths, folders); std::exchange(last, stamps) != stamps)
            mailbox->post([number, installed, opened = ResourcePacks::open(paths, [mailbox] {
                                                  mailbox->post(&PackLibrary::reportBlocks);
                                              })](PackLibrary& library) {
                if (number == library.watcherNumber_)
                    library.install(opened, installed);
            });
        return folders;
    };
    const Warn warn = [mailbox = mailbox_](const std::string& warning) {
        mailbox->post([warning](PackLibrary& library) { library.notifications_.warn(sentence(warning)); });
    };
    background_.discard(std::exchange(watcher_, std::make_shared<FolderWatcher>(std::move(scan), warn)));
}

void PackLibrary::install(ResourcePacks opened, const std::optional<std::filesystem::path>& installed)
{
    const bool changesModels = opened.models != opened_.models;
    background_.discard(std::exchange(opened_, std::move(opened)).models);
    installed_ = installed;
    if (!warning_.isEmpty())
        notifications_.withdraw(std::exchange(warning_, {}));
    if (const QStringList lines = problems(); !opened_.failures.empty() || (!lines.isEmpty() && !opened_.hasGame))
        warnOnce(lines.front());
    Q_EMIT choiceChanged();
    if (changesModels)
        Q_EMIT modelsChanged();
    Q_EMIT problemsChanged();
}

void PackLibrary::warnOnce(const QString& text)
{
    if (warning_.isEmpty())
        notifications_.warn(warning_ = text);
}

void PackLibrary::reportBlocks()
{
    Q_EMIT problemsChanged();
    // A block that an older game lacks, or that a mod draws by code, is nothing to mend, so it is only listed.
    for (const BlockModels::Problem& problem : opened_.models->problems())
        if (problem.cause.code != ErrorCode::Unsupported && opened_.hasGame)
            warnOnce(toQt(problem.text() + ". The Packs panel lists any others."));
}

std::shared_ptr<const BlockModels> PackLibrary::models() const
{
    return opened_.models->hasSource() ? opened_.models : nullptr;
}

QStringList PackLibrary::problems() const
{
    QStringList lines;
    for (const Error& failure : opened_.failures)
        lines += sentence("cannot use " + failure.message);
    if (choice_.isOn && !choice_.packs.empty() && !opened_.hasGame)
        lines += tr("Packs change only some of Minecraft's files, so they need its jar under them. Choose one as the "
                    "Game in the Packs panel.");
    for (const BlockModels::Problem& problem : opened_.models->problems())
        lines += toQt(problem.text() + '.');
    return lines;
}

} // namespace terrane
