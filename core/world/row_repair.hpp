#pragma once

#include "world/checksums.hpp"

#include <ranges>
#include <set>

namespace terrane {

/// Puts the rows of a damaged table right from the history. `Place` is a row's key, which leads to a blob's id.
template <class Place>
class RowRepair {
public:
    /// What was read from the table, and then the result.
    std::map<Place, std::int64_t> rows;
    /// What the history says that each place it knows should hold.
    std::map<Place, std::optional<std::int64_t>> expected;
    /// Whether all of the table and all of the history could be read, and whether the history reaches the first step.
    bool tableIsWhole = true, historyIsWhole = true, historyIsComplete = false;
    std::function<checksums::Key(const Place&)> sumOf;
    std::function<std::uint64_t(const Place&, std::int64_t)> shareOf;
    /// Whether a new world has the row already, so that the history need not know it.
    std::function<bool(const Place&)> isInitial = [](const Place&) { return false; };

    std::int64_t repaired = 0;
    /// The sums whose rows may still be wrong or incomplete.
    std::set<checksums::Key> doubtful;

    /// `sums` are the stored ones for this table.
    void runWith(std::map<checksums::Key, std::uint64_t> sums)
    {
        for (const auto& [place, blob] : rows)
            sums[sumOf(place)] -= shareOf(place, blob);
        std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
        std::map<checksums::Key, std::int64_t> changes;
        const auto change = [&](const Place& place, std::optional<std::int64_t> blob) {
            const std::optional<std::int64_t> old = replace(place, blob);
            sums[sumOf(place)] += (old ? shareOf(place, *old) : 0) - (blob ? shareOf(place, *blob) : 0);
            ++changes[sumOf(place)];
        };
        for (const auto& [place, blob] : expected)
            if (sums.contains(sumOf(place)) && isOverruled(place, blob))
                change(place, blob);
        // A flipped key leaves a row where there should be none, and its sum is off by exactly that row.
        for (const Place& place : unknownRows())
            if (const auto sum = sums.find(sumOf(place));
                sum != sums.end() && sum->second + shareOf(place, rows.at(place)) == 0)
                change(place, std::nullopt);

        // If a history that knows every row agrees with all of them, it is the sum that is damaged.
        const bool historyVouches = historyIsComplete && std::ranges::all_of(unknownRows(), isInitial);
        for (const auto& [key, difference] : sums)
            if (difference == 0)
                repaired += changes[key];
            else if (changes[key] > 0 || !historyVouches)
                doubtful.insert(key);
    }

    /// Without sums, nothing tells which of two rows that disagree is right. The history's is taken.
    void runWithoutSums()
    {
        for (const auto& [place, blob] : expected)
            if ((historyIsWhole || !tableIsWhole) && isOverruled(place, blob)) {
                replace(place, blob);
                doubtful.insert(sumOf(place));
            }
        if (historyIsComplete && !doubtful.empty())
            for (const Place& place : unknownRows())
                if (!isInitial(place))
                    rows.erase(place);
    }

private:
    /// A history with gaps may be out of date, so it then only fills in what is missing.
    bool isOverruled(const Place& place, std::optional<std::int64_t> blob) const
    {
        const auto row = rows.find(place);
        return row == rows.end() ? blob.has_value() : historyIsWhole && row->second != blob;
    }

    std::optional<std::int64_t> replace(const Place& place, std::optional<std::int64_t> blob)
    {
        const auto old = rows.extract(place);
        if (blob)
            rows.emplace(place, *blob);
        return old ? std::optional(old.mapped()) : std::nullopt;
    }

    std::vector<Place> unknownRows() const
    {
        return {std::from_range, rows | std::views::keys |
                                     std::views::filter([&](const Place& place) { return !expected.contains(place); })};
    }
};

} // namespace terrane
