#include "session/generator_controller.hpp"

#include "edit/linked_files.hpp"
#include "edit/provenance.hpp"
#include "edit/recipes.hpp"
#include "system/files.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Hashes a project's files, and adds its folders to a set. A world that lies in it changes all the time, and is left
/// out.
std::uint64_t stampOfProject(const std::filesystem::path& project, const std::filesystem::path& world,
                             FolderWatcher::Folders& folders)
{
    FileTree tree = project.empty() ? FileTree() : listTree(project).value_or(FileTree());
    std::erase_if(tree.folders, [&](const std::filesystem::path& folder) { return isWithin(folder, world); });
    std::uint64_t stamp = 0;
    for (const std::filesystem::path& file : tree.files)
        stamp += tree.folders.contains(file.parent_path()) ? stampOf(file) : 0;
    folders.merge(tree.folders);
    return stamp;
}

} // namespace

GeneratorController::GeneratorController(World& world, GeneratorCatalogue catalogue, const SessionListener& listener,
                                         std::function<void()> filesChanged)
    : world_(world), catalogue_(std::move(catalogue)), listener_(listener), filesChanged_(std::move(filesChanged))
{
    if (const Result<Change> imported = importFiles(); !imported)
        listener_.failed(imported.error());
    landscape_ = valueOrThrow(world_.landscape());
    status_ = start(nullptr);
    reviewProvenance(true);
    renewSparePacks();
}

GeneratorStatus GeneratorController::start(const Generator* preview) const
{
    const Recipe& recipe = world_.state().recipe;
    const auto type = catalogue_.forRecipe(recipe);
    const Result<Recipe> located = attempt([&] { return world_.files().locate(recipe); });
    const auto started = type.and_then([&](const GeneratorType& found) -> Result<std::shared_ptr<const Generator>> {
        if (!located)
            return std::unexpected(located.error());
        if (preview && preview->buildDigest() == found.plugin.digest && preview->recipe() == found.fit(*located) &&
            !preview->isOutdated())
            return preview->shared_from_this();
        return Generator::create(found, *located);
    });
    GeneratorStatus status{(started ? *started : Generator::placeholder(recipe))->withLandscape(landscape_),
                           errorOf(started), !started};
    status.generator->sendWarningsTo(listener_.warned);
    if (started || !type)
        return status;
    for (const SettingSpec& spec : type->settings)
        if (spec.type == SettingType::File && !recipe.fileOf(spec.key).empty() &&
            (!located || !located->locations.contains(spec.key)))
            status.lostFile = spec.key;
    return status;
}

void GeneratorController::adopt(GeneratorStatus status)
{
    const std::scoped_lock lock(mutex_);
    std::swap(status_, status);
}

std::shared_ptr<const Generator> GeneratorController::forWork() const
{
    if (!status_.lacksLand)
        return status_.generator;
    return Generator::unavailable(world_.state().recipe, status_.generatorProblem.value_or(Error()))
        ->withLandscape(landscape_);
}

Result<std::shared_ptr<const Generator>> GeneratorController::startWith(Settings changes) const
{
    Recipe recipe = world_.state().recipe;
    if (!status_.lacksLand) {
        recipe.assets = status_.generator->recipe().assets;
        recipe.locations = status_.generator->recipe().locations;
    }
    changes.merge(recipe.settings);
    recipe.settings = std::move(changes);
    return Generator::create(catalogue_, recipe);
}

Result<Change> GeneratorController::importFiles()
{
    return followFiles(world_, [this](const Recipe& recipe) { return catalogue_.forRecipe(recipe); }, listener_.warned);
}

bool GeneratorController::reload(const Generator& preview)
{
    const auto type = catalogue_.forRecipe(world_.state().recipe);
    const bool isCurrent = type && !status_.lacksLand && type->plugin.digest == status_.generator->buildDigest() &&
                           !status_.generator->isOutdated();
    GeneratorStatus fresh = isCurrent ? GeneratorStatus() : start(&preview);
    const bool restarts = !isCurrent && !fresh.generatorProblem;
    if (restarts) {
        adopt(std::move(fresh));
        reviewProvenance(false);
    } else {
        status_.generatorProblem = fresh.generatorProblem;
        status_.lostFile = fresh.lostFile;
    }
    watchFiles();
    return restarts;
}

bool GeneratorController::follow(const WorldState& before, const Change& change, const Generator& preview)
{
    landscape_ = world_.landscape().value_or(landscape_); // The world has read it before committing.
    const bool restarts =
        change.state.recipe != before.recipe || (status_.lacksLand && change.state.links != before.links);
    GeneratorStatus next = restarts ? start(&preview) : status_;
    next.generator = next.generator->withLandscape(landscape_);
    adopt(std::move(next));

    const Result<> recorded = attempt([&] {
        if (!status_.lacksLand && change.state.history != before.history && needsProvenance(world_, before, change)) {
            recordProvenance(world_, *status_.generator);
            renewSparePacks();
        }
    });
    if (!recorded)
        listener_.failed(recorded.error());
    if (restarts || change.state.hasEdits != before.hasEdits)
        reviewProvenance(false);
    if (restarts || change.state.links != before.links)
        watchFiles();
    return restarts;
}

void GeneratorController::acceptProvenance()
{
    if (!status_.lacksLand)
        recordProvenance(world_, *status_.generator);
    reviewProvenance(false);
    renewSparePacks();
}

void GeneratorController::renewSparePacks() const
{
    if (!status_.generatorProblem && !status_.provenanceChange && status_.generator->gameSetup() &&
        !status_.generator->isOutdated())
        keepSparePacks(world_, catalogue_.forRecipe(world_.state().recipe));
}

/// With `warns`, it also warns of a change that the user has not yet seen.
void GeneratorController::reviewProvenance(bool warns)
{
    constexpr std::string_view seenNote = "told_of_provenance";
    const auto review = [&] {
        const std::optional<ProvenanceChange> change = changeOfProvenance(world_.reader(), *status_.generator);
        // An author who has watched a build arrive needs no warning of it, now or at the next start.
        if (const std::string present = change ? change->present.text() : "";
            valueOrThrow(world_.note(seenNote)).value_or("") != present) {
            if (change && warns)
                listener_.warned(change->message);
            valueOrThrow(world_.setNote(seenNote, present));
        }
        return change ? std::optional(change->message) : std::nullopt;
    };
    // If the disk fails here, the next edit reports that.
    status_.provenanceChange = status_.lacksLand ? std::nullopt : attempt(review).value_or(std::nullopt);
}

/// A generator that did not start has not said which of its data files it lacks.
std::set<std::filesystem::path> GeneratorController::treesToMend() const
{
    const Recipe& recipe = world_.state().recipe;
    const auto type = catalogue_.forRecipe(recipe);
    if (!type || !status_.generatorProblem)
        return {};
    std::set<std::filesystem::path> trees;
    if (!type->plugin.isShipped())
        trees.insert(type->plugin.folder);
    const Recipe located = attempt([&] { return world_.files().locate(recipe); }).value_or(recipe);
    for (const std::uint32_t kind : {TERRANE_SETTING_GAME, TERRANE_SETTING_PACKS})
        trees.insert_range(pathsInList(located.fileOf(type->keyOf(kind)).string()));
    if (const std::optional<BaseSave> save = type->baseSaveOf(located))
        trees.insert(save->source / "datapacks");
    std::erase_if(trees, [](const std::filesystem::path& tree) {
        std::error_code unreachable;
        return !is_directory(tree, unreachable);
    });
    return trees;
}

void GeneratorController::watchFiles()
{
    // The generator may be reading the world's copy, or may not have started for lack of the original.
    const std::set<std::filesystem::path> originals = world_.files().pathsOfOriginals(world_.state().recipe.settings);
    FolderWatcher::Folders folders = status_.generator->watchedFolders();
    for (const std::filesystem::path& original : originals)
        folders.insert({original.parent_path(), realPath(original).parent_path()});
    const std::set<std::filesystem::path> trees = treesToMend();
    if (hasStoppedWatching_ ||
        std::exchange(watched_, {folders, originals, trees}) == std::tuple(folders, originals, trees))
        return;
    watcher_.reset();
    if (folders.empty() && trees.empty())
        return;
    const auto stampNow = [this, originals, trees](FolderWatcher::Folders& all) {
        std::uint64_t stamp = 0;
        for (const std::filesystem::path& original : originals)
            stamp += stampWithSideFiles(original);
        for (const std::filesystem::path& tree : trees)
            stamp += stampOfProject(tree, world_.folder(), all);
        return stamp;
    };
    // The first look catches a change since the start, but a start that failed may be too slow to repeat for that.
    std::optional<std::uint64_t> last;
    if (FolderWatcher::Folders ignored; folders.empty())
        last = stampNow(ignored);
    const auto look = [this, folders, stampNow, last](const std::stop_token&) mutable {
        FolderWatcher::Folders all = folders;
        const std::uint64_t stamp = stampNow(all);
        std::unique_lock lock(mutex_);
        const std::shared_ptr<const Generator> generator = status_.generator;
        lock.unlock();
        if (std::exchange(last, stamp) != stamp || generator->isOutdated())
            filesChanged_();
        return all;
    };
    if (const Result<> started = attempt([&] { watcher_.emplace(look, listener_.warned); }); !started)
        listener_.failed(
            {started.error().code, "the land will not follow its files, since " + started.error().message});
}

void GeneratorController::stopWatching()
{
    hasStoppedWatching_ = true;
    watcher_.reset();
    renewSparePacks();
}

} // namespace terrane
