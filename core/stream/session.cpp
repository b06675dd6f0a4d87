#include "stream/session.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

namespace terrane {

struct Session::Writer {
    boost::asio::thread_pool thread{1};
    boost::asio::steady_timer flushTimer{thread};
};

Session::Session(World world, Plugins plugins, unsigned threads, Listener listener)
    : world_(std::move(world)),
      plugins_(std::move(plugins)),
      listener_(std::move(listener)),
      snapshot_(snapshotOf(world_.state())),
      streamer_(std::make_unique<Streamer>(snapshot_.generator,
                                           orAbort(WorldReader::open(world_.folder(), WorldReader::View::Live)),
                                           threads, listener_.changed)),
      writer_(std::make_unique<Writer>())
{
    useCache(snapshot_.state.cache);
}

Result<std::unique_ptr<Session>> Session::start(World world, Plugins plugins, unsigned threads, Listener listener)
{
    return attempt([&] {
        return std::unique_ptr<Session>(
            new Session(std::move(world), std::move(plugins), threads, std::move(listener)));
    });
}

Session::~Session()
{
    // Closing the world flushes it. If the timer cannot be cancelled, closing only takes a second longer.
    std::ignore = attempt([this] { boost::asio::post(writer_->thread, [this] { writer_->flushTimer.cancel(); }); });
    writer_->thread.join();
}

Session::Snapshot Session::snapshotOf(WorldState state) const
{
    const auto generator = Generator::create(plugins_.generators, state.recipe);
    if (generator)
        return {std::move(state), *generator, std::nullopt};
    auto standIn = Generator::standIn(state.recipe);
    return {std::move(state), std::move(standIn), generator.error()};
}

Session::Snapshot Session::snapshot() const
{
    const std::scoped_lock lock(mutex_);
    return snapshot_;
}

std::shared_ptr<LodCache> Session::cache() const
{
    const std::scoped_lock lock(mutex_);
    return cache_;
}

/// The world works without one, so a failure is only reported.
void Session::useCache(const CacheChoice& choice)
{
    const auto opened = openCache(world_.folder(), choice, plugins_.cacheBackends, false, listener_.failed);
    if (!opened)
        listener_.failed(opened.error());
    std::shared_ptr<LodCache> cache = opened.value_or(nullptr);
    streamer_->setCache(cache);
    const std::scoped_lock lock(mutex_);
    cache_.swap(cache);
}

void Session::submit(Operation operation)
{
    ++pending_;
    boost::asio::post(writer_->thread, [this, operation = std::move(operation), failuresBefore = failures_.load()] {
        if (failures_ == failuresBefore)
            run(operation);
        --pending_;
        listener_.changed();
    });
}

void Session::run(const Operation& operation)
{
    Result<Change> change = operation(world_);
    if (!change) {
        ++failures_;
        listener_.failed(change.error());
        return;
    }
    Snapshot next = snapshot();
    if (change->state.cache != next.state.cache)
        useCache(change->state.cache);
    if (change->state.recipe != next.state.recipe) {
        next = snapshotOf(change->state);
        streamer_->setGenerator(next.generator);
    } else if (change->state.layers != next.state.layers) {
        streamer_->reloadAllEdits();
    } else {
        streamer_->reloadEdits(change->columns);
    }
    next.state = std::move(change->state);
    flushSoon();
    const std::scoped_lock lock(mutex_);
    std::swap(snapshot_, next);
}

/// In a pause, so that waiting for the disk never delays an edit.
void Session::flushSoon()
{
    writer_->flushTimer.expires_after(std::chrono::seconds(1));
    writer_->flushTimer.async_wait([this](const boost::system::error_code& cancelled) {
        if (cancelled)
            return;
        if (const Result<> flushed = world_.flush(); !flushed)
            listener_.failed(flushed.error());
    });
}

} // namespace terrane
