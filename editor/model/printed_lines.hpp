#pragma once

#include <deque>
#include <mutex>
#include <ranges>
#include <string>
#include <utility>

namespace terrane {

/// Holds the lines that plugins and scripts have printed, until they are shown. Any thread may use it.
class PrintedLines {
public:
    /// Of more lines than this, the oldest are dropped.
    static constexpr int maxLines = 2000;

    void add(std::string_view text)
    {
        constexpr std::size_t maxLength = 1000;
        const std::scoped_lock lock(mutex_);
        for (const auto line : std::views::split(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), '\n')) {
            lines_.emplace_back(std::string_view(line).substr(0, maxLength));
            if (lines_.size() > maxLines)
                lines_.pop_front();
        }
    }

    std::deque<std::string> take()
    {
        const std::scoped_lock lock(mutex_);
        return std::exchange(lines_, {});
    }

private:
    std::mutex mutex_;
    std::deque<std::string> lines_;
};

} // namespace terrane
