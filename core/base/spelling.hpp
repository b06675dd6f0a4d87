#pragma once

#include <algorithm>
#include <numeric>
#include <ranges>
#include <string_view>
#include <vector>

namespace terrane {

/// Counts the letters to add, drop, change or swap with their neighbours.
inline std::size_t editDistance(std::string_view one, std::string_view other)
{
    std::vector<std::size_t> row(other.size() + 1);
    std::ranges::iota(row, 0);
    std::vector<std::size_t> last = row;
    std::vector<std::size_t> beforeLast = row;
    for (std::size_t i = 1; i <= one.size(); ++i) {
        std::swap(beforeLast, last);
        std::swap(last, row);
        row[0] = i;
        for (std::size_t j = 1; j <= other.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
        }
    }
    return row.back();
}

/// Returns the word that was most likely meant. A part of a word counts as a little more than two typing mistakes.
std::string_view nearestSpelling(std::string_view typed, const std::ranges::input_range auto& words)
{
    constexpr std::size_t slip = 32;
    typed = typed.substr(0, 80);
    std::string_view best;
    std::size_t bestCost = std::string_view::npos;
    for (const std::string_view word : words) {
        std::size_t cost = slip * editDistance(typed, word);
        if (typed.size() > 2 && word.contains(typed))
            cost = std::min(cost, 2 * slip + word.size() - typed.size() - (word.starts_with(typed) ? slip / 2 : 0));
        // Among equally near words, one with the same letters was more likely meant.
        if (cost > 0 && std::ranges::is_permutation(typed, word))
            cost = std::min(cost - 1, 2 * slip);
        if (cost < bestCost) {
            best = word;
            bestCost = cost;
        }
    }
    return best;
}

} // namespace terrane
