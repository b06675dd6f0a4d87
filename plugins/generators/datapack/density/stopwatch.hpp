#pragma once

#include <chrono>
#include <map>
#include <utility>

namespace terrane::worldgen {

/// Divides one thread's time among named parts of its work, for the profile.
class Stopwatch {
public:
    /// Names the work during its lifetime, apart from the parts inside it. It does nothing if either argument is null.
    class Part {
    public:
        Part(Stopwatch* stopwatch, const char* name) : stopwatch_(name != nullptr ? stopwatch : nullptr)
        {
            if (stopwatch_ != nullptr) [[unlikely]]
                outer_ = stopwatch_->switchTo(name);
        }
        Part(const Part&) = delete;
        Part& operator=(const Part&) = delete;
        ~Part()
        {
            if (stopwatch_ != nullptr) [[unlikely]]
                stopwatch_->switchTo(outer_);
        }

    private:
        Stopwatch* stopwatch_;
        const char* outer_ = nullptr;
    };

    const std::map<const char*, double>& seconds() const { return seconds_; }

private:
    /// Returns the part that has ended.
    const char* switchTo(const char* name)
    {
        const auto now = std::chrono::steady_clock::now();
        if (current_ != nullptr)
            seconds_[current_] += std::chrono::duration<double>(now - start_).count();
        start_ = now;
        return std::exchange(current_, name);
    }

    std::map<const char*, double> seconds_;
    const char* current_ = nullptr;
    std::chrono::steady_clock::time_point start_;
};

} // namespace terrane::worldgen
