#include "commands/command.hpp"

#include "base/profiler.hpp"
#include "edit/linked_files.hpp"
#include "edit/provenance.hpp"
#include "edit/recipes.hpp"
#include "model/qt_text.hpp"
#include "system/files.hpp"

#include <boost/json/serialize.hpp>

#include <iostream>
#include <thread>

namespace terrane {
namespace {

class ProgressBar {
public:
    explicit ProgressBar(std::string label) : label_(std::move(label)) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    ~ProgressBar()
    {
        if (drawn_)
            std::cerr << "\r\033[K";
    }

    void show(double fraction)
    {
        constexpr int width = 30;
        if (Clock::now() < nextDraw_)
            return;
        nextDraw_ = Clock::now() + std::chrono::milliseconds(100);
        drawn_ = true;
        std::cerr << std::format("\r{} [{:<{}}] {:3.0f}%", label_,
                                 std::string(static_cast<std::size_t>(fraction * width), '#'), width, 100 * fraction);
    }

private:
    std::string label_;
    Clock::time_point nextDraw_ = Clock::now() + std::chrono::milliseconds(400);
    bool drawn_ = false;
};

} // namespace

PluginHost& Context::host()
{
    if (!plugins_) {
        plugins_.emplace(pluginSearchPath(paths, pluginFolders), paths,
                         Isolation{.inProcess = inProcess, .limits = {.printed = printed}},
                         PluginHost::Loading::OnDemand);
        plugins_->controlStartsWith([] { return JobControl{.progress = progress("Starting the generator")}; });
    }
    return *plugins_;
}

const GeneratorCatalogue& Context::generators(std::string_view name)
{
    host().load(name);
    return host().generators();
}

Result<GeneratorType> Context::generatorFor(const Recipe& recipe)
{
    return generators(std::format("{}@{}", recipe.generator, recipe.version)).forRecipe(recipe);
}

const CacheBackends& Context::cacheBackends(const CacheChoice& choice)
{
    if (choice.backend != CacheChoice::none)
        host().load(choice.backend);
    return host().cacheBackends();
}

Result<std::shared_ptr<const Generator>> Context::startGenerator(WorldReader& world)
{
    return attempt([&] {
        const WorldState state = valueOrThrow(world.state());
        const GeneratorType type = valueOrThrow(generatorFor(state.recipe));
        return withCurrentLandscape(*startForReading(type, state, world.folder(), warner()), world);
    });
}

ReadWorld Context::read(const std::string& folder)
{
    const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    const WorldState state = valueOrThrow(reader->state());
    return {reader, valueOrThrow(startGenerator(*reader)), folder, state.cache.orDefault(paths.defaultCacheBackend),
            state.landmarks};
}

World Context::openOrBorrow(const std::string& folder)
{
    // An editor that is just opening or closing the world holds it for a moment without lending it.
    constexpr auto pause = std::chrono::milliseconds(50);
    for (int triesLeft = 60; !loan_; --triesLeft) {
        if (Result<World> world = World::open(folder); world || world.error().code != ErrorCode::Busy || triesLeft == 0)
            return valueOrThrow(std::move(world));
        loan_ = WorldLoan::ask(folder, [] {
            std::cerr << "terrane: the editor that has the world open cancelled this command, or ended\n";
            std::_Exit(1);
        });
        if (loan_)
            host().addFolders(loan_->pluginFolders());
        else
            std::this_thread::sleep_for(pause);
    }
    return valueOrThrow(World::openLent(folder));
}

World Context::open(const std::string& folder)
{
    World world = openOrBorrow(folder);
    valueOrThrow(followFiles(world, std::bind_front(&Context::generatorFor, this), warner(),
                             world.state().history.redoSteps == 0));
    return world;
}

void Context::adoptSavedFiles(World& world)
{
    valueOrThrow(followFiles(world, std::bind_front(&Context::generatorFor, this), warner()));
}

void Context::commit(World& world, const WorldState& before, const Change& change,
                     std::shared_ptr<const Generator> running)
{
    if (needsProvenance(world, before, change)) {
        const Recipe& recipe = world.state().recipe;
        if (!running)
            running =
                generatorFor(recipe)
                    .and_then([&](const auto& type) { return terrane::startGenerator(type, recipe, world.files()); })
                    .value_or(nullptr);
        if (running) { // If the generator is missing, a later change records it.
            recordProvenance(world, *running);
            keepSparePacks(world, generatorFor(recipe));
        }
    }
    valueOrThrow(world.flush());
}

IsOwnBlock Context::ownBlocksOf(const std::string& folder)
{
    // A mix may ask about hundreds of blocks, and one start of the generator serves them all.
    const auto generator = std::make_shared<std::shared_ptr<const Generator>>();
    return [this, folder, generator](Block block) {
        if (!*generator)
            *generator = attempt([&] { return read(folder).generator; }).value_or(nullptr);
        return *generator && blocksDeclaredIn((*generator)->looks())(block);
    };
}

Change Context::edit(const std::string& folder, bool readsLand,
                     const std::function<Result<Change>(const EditContext&)>& operation)
{
    World world = open(folder);
    const auto landscape = valueOrThrow(world.landscape());
    std::shared_ptr<const Generator> running;
    const auto isBasedOnSave = [this](const Recipe& recipe) {
        return !pathSettingsIn(recipe.settings).empty() &&
               generatorFor(recipe).value_or(GeneratorType()).baseSaveOf(recipe);
    };
    const auto perform = [&] {
        if (readsLand || !landscape->pieces()->all().empty())
            running = valueOrThrow(startGenerator(world.reader()));
        else if (isBasedOnSave(world.state().recipe)) // A readable save's fences join new blocks.
            running = startGenerator(world.reader()).value_or(nullptr);
        const auto generator =
            running ? running
                    : Generator::unavailable(world.state().recipe, {ErrorCode::Internal, "it was not started"});
        return operation({world, *generator->withLandscape(landscape), {executor, progress("Editing")}, warner()});
    };
    // A command that fails or finds nothing to do must not cost the steps to redo.
    if (world.state().history.redoSteps > 0 && world.files().withSavedFiles(world.state().recipe)) {
        if (!valueOrThrow(world.dryRun(perform)))
            return world.unchanged();
        adoptSavedFiles(world);
    }
    const WorldState before = world.state();
    Change change = valueOrThrow(perform());
    commit(world, before, change, running);
    return change;
}

std::shared_ptr<LodCache> Context::tryOpenCache(const ReadWorld& world)
{
    const auto cache = openCache(world.folder, world.cacheChoice, cacheBackends(world.cacheChoice), false, warner());
    if (!cache)
        warn(cache.error().message);
    return cache.value_or(nullptr);
}

void Context::warn(const std::string& warning, std::string_view subject)
{
    const std::scoped_lock lock(mutex_);
    if (std::ranges::contains(warnings_, warning))
        return;
    warnings_.push_back(warning);
    std::cerr << std::format("terrane: warning: {}{}{}\n", subject, subject.empty() ? "" : ": ", warning);
}

void Context::report(boost::json::object object, std::string_view text)
{
    const std::scoped_lock lock(mutex_);
    for (const std::string& warning : std::exchange(warnings_, {}))
        if (auto& listed = object.emplace("warnings", boost::json::array()).first->value().as_array();
            !std::ranges::contains(listed, boost::json::value(warning)))
            listed.emplace_back(warning);
    // Paths and names in files need not be UTF-8, which JSON must be. Qt replaces each byte that is not.
    std::cout << (json ? toQt(boost::json::serialize(object)).toStdString() : text) << '\n' << std::flush;
    if (!std::cout)
        throwError(ErrorCode::Io, "cannot write to standard output");
}

Progress Context::progress(std::string label)
{
    if (!errorStreamIsTerminal())
        return {};
    return [bar = std::make_shared<ProgressBar>(std::move(label))](double fraction) { bar->show(fraction); };
}

} // namespace terrane
