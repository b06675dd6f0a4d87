#pragma once

#include "world/checksums.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace terrane {

/// Repairs a damaged table's rows from the history. `Place` is a row's key, which maps to a blob id.
template <class Place>
class RowRepair {
public:
    /// The rows read from the table are repaired in place.
    std::map<Place, std::int64_t> rows;
    /// The history expects these values.
    std::map<Place, std::optional<std::int64_t>> expected;
    /// "Whole" means fully readable. A complete history also reaches back to the first step.
    bool tableIsWhole = true, historyIsWhole = true, historyIsComplete = false;
    std::function<checksums::Key(const Place&)> checksumKeyOf;
    std::function<std::uint64_t(const Place&, std::int64_t)> hashOfRow;
    /// Returns true for a row that a new world already has, so that the history may lack it.
    std::function<bool(const Place&)> isInitial = [](const Place&) { return false; };

    std::int64_t repaired = 0;
    /// The rows of these sums may still be wrong or incomplete.
    std::set<checksums::Key> unverified;

    /// `sums` are this table's stored checksums.
    void runWith(std::map<checksums::Key, std::uint64_t> sums)
    {
        for (const auto& [place, blob] : rows)
            sums[checksumKeyOf(place)] -= hashOfRow(place, blob);
        std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
        std::map<checksums::Key, std::int64_t> changes;
        const auto change = [&](const Place& place, std::optional<std::int64_t> blob) {
            const std::optional<std::int64_t> old = replace(place, blob);
            sums[checksumKeyOf(place)] += (old ? hashOfRow(place, *old) : 0) - (blob ? hashOfRow(place, *blob) : 0);
            ++changes[checksumKeyOf(place)];
        };
        for (const auto& [place, blob] : expected)
            if (sums.contains(checksumKeyOf(place)) && isOverruled(place, blob))
                change(place, blob);
        // A flipped key leaves a row where there should be none, and its sum is off by exactly that row.
        for (const Place& place : unknownRows())
            if (const auto sum = sums.find(checksumKeyOf(place));
                sum != sums.end() && sum->second + hashOfRow(place, rows.at(place)) == 0)
                change(place, std::nullopt);

        // If a history that knows every row agrees with all of them, it is the sum that is damaged.
        const bool historyConfirms = historyIsComplete && std::ranges::all_of(unknownRows(), isInitial);
        for (const auto& [key, difference] : sums)
            if (difference == 0)
                repaired += changes[key];
            else if (changes[key] > 0 || !historyConfirms)
                unverified.insert(key);
    }

    /// Without sums, nothing shows whether the table or the history is right, so the history wins.
    void runWithoutSums()
    {
        for (const auto& [place, blob] : expected)
            if ((historyIsWhole || !tableIsWhole) && isOverruled(place, blob)) {
                replace(place, blob);
                unverified.insert(checksumKeyOf(place));
            }
        if (historyIsComplete && !unverified.empty())
            for (const Place& place : unknownRows())
                if (!isInitial(place))
                    rows.erase(place);
    }

private:
    /// A history with gaps may be outdated, so it only fills in missing rows.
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
