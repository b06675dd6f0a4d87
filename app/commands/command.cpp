#include "commands/command.hpp"

#include "base/profiler.hpp"
#include "base/system.hpp"

#include <boost/json/serialize.hpp>

#include <iostream>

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

PluginHost& Context::plugins()
{
    if (!plugins_)
        plugins_.emplace(PluginHost::searchPath(pluginFolders), Isolation{.inProcess = inProcess});
    return *plugins_;
}

ReadWorld Context::read(const std::string& folder)
{
    const auto reader = orAbort(WorldReader::open(folder, WorldReader::View::Snapshot));
    const WorldState state = orAbort(reader->state());
    const auto generator = steered(*orAbort(Generator::create(plugins().generators(), state.recipe)), *reader);
    generator->sendWarningsTo(warn);
    return {reader, generator, folder, state.cache, state.landmarks};
}

Change Context::edit(const std::string& folder, bool readsLand,
                     const std::function<Result<Change>(const Workbench&)>& operation)
{
    World world = orAbort(World::open(folder));
    const Recipe& recipe = world.state().recipe;
    const auto landscape = orAbort(world.reader().landscape());
    const auto generator = readsLand || !landscape->pieces()->all().empty()
                               ? orAbort(Generator::create(plugins().generators(), recipe))
                               : Generator::standIn(recipe);
    return orAbort(operation({world, *generator->under(landscape), {threads, progress("Editing")}}));
}

std::shared_ptr<LodCache> Context::cacheIfPossible(const ReadWorld& world)
{
    const auto cache = openCache(world.folder, world.cacheChoice, plugins().cacheBackends(), false, warn);
    if (!cache)
        warn(cache.error());
    return cache.value_or(nullptr);
}

void Context::warn(const Error& error)
{
    std::cerr << std::format("terrane: warning: {}\n", error.message);
}

void Context::report(const boost::json::object& object, std::string_view text) const
{
    std::cout << (json ? boost::json::serialize(object) : text) << '\n' << std::flush;
    if (!std::cout)
        abortWith("cannot write to standard output");
}

Progress Context::progress(std::string label)
{
    if (!errorStreamIsTerminal())
        return {};
    return [bar = std::make_shared<ProgressBar>(std::move(label))](double fraction) { bar->show(fraction); };
}

} // namespace terrane
