#pragma once

#include "base/result.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <future>
#include <mutex>
#include <stop_token>

namespace terrane {

/// Makes a value when it is first needed, and keeps it or its error. It is thread-safe.
template <class Value>
class Lazy {
public:
    explicit Lazy(std::function<Value()> make) : make_(std::move(make)) {}

    /// Throws what making the value threw.
    const Value& get() const
    {
        std::call_once(once_, [this] { value_ = attempt(make_); });
        if (!value_)
            throw Exception(value_.error());
        return *value_;
    }

private:
    std::function<Value()> make_;
    mutable std::once_flag once_;
    mutable Result<Value> value_{std::unexpect};
};

/// Keeps recent results by the digest of their inputs. It is thread-safe, and a thread that asks for a result which
/// another is making waits for that one.
template <class Value>
class Memo {
public:
    using Weigh = std::size_t (*)(const Value&);

    /// The memo holds from one to two times its capacity, which is in the units of `weigh`.
    explicit Memo(
        std::size_t capacity, Weigh weigh = [](const Value&) { return std::size_t{1}; })
        : capacity_(capacity), weigh_(weigh)
    {
    }

    /// A failure is thrown, and is not kept. `stop` ends the wait for another thread, and if that thread is cancelled,
    /// this one makes the value itself.
    std::shared_ptr<const Value> get(std::uint64_t key, const std::function<Value()>& make,
                                     const std::stop_token& stop = {})
    {
        std::unique_lock lock(mutex_);
        for (auto found = recent_.find(key); found != recent_.end(); found = recent_.find(key)) {
            const Entry entry = found->second;
            lock.unlock();
            if (const Outcome& outcome = await(entry, stop); outcome || outcome.error().code != ErrorCode::Cancelled)
                return valueOrThrow(outcome);
            lock.lock();
        }
        std::promise<Outcome> promise;
        recent_.emplace(key, promise.get_future());
        const auto found = older_.find(key);
        const Entry older = found == older_.end() ? Entry() : found->second;
        lock.unlock();

        Outcome outcome = older.valid() ? attempt([&] { return valueOrThrow(await(older, stop)); })
                                        : Outcome(std::unexpect, ErrorCode::Cancelled);
        if (!outcome && outcome.error().code == ErrorCode::Cancelled)
            outcome = attempt([&] { return std::make_shared<const Value>(make()); });
        Entries dropped; // These are freed outside the lock.
        const std::scoped_lock again(mutex_);
        promise.set_value(outcome);
        if (!outcome) {
            recent_.erase(key);
            older_.erase(key);
        } else if (weight_ += weigh_(**outcome); weight_ > capacity_) {
            dropped = std::exchange(older_, std::exchange(recent_, {}));
            weight_ = 0;
        }
        return valueOrThrow(outcome);
    }

private:
    using Outcome = Result<std::shared_ptr<const Value>>;
    using Entry = std::shared_future<Outcome>;
    using Entries = boost::unordered_flat_map<std::uint64_t, Entry>;

    static const Outcome& await(const Entry& entry, const std::stop_token& stop)
    {
        while (stop.stop_possible() && entry.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout)
            if (stop.stop_requested())
                throwError(ErrorCode::Cancelled, "it was cancelled");
        return entry.get();
    }

    const std::size_t capacity_;
    const Weigh weigh_;
    std::mutex mutex_;
    Entries recent_, older_;
    std::size_t weight_ = 0;
};

} // namespace terrane
