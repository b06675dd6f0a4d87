#pragma once

#include "multiversion.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

namespace terrane::sdk {

/// The values of one measure, such as temperature, that suit a biome. Both ends are included.
struct ClimateRange {
    float low, high;
};

namespace detail {

/// `ranges` has a range for each measure of the first biome, and then of the next.
TERRANE_MULTIVERSION inline void chooseNearest(std::span<const std::uint32_t> biomes,
                                               std::span<const ClimateRange> ranges,
                                               std::span<const std::span<const float>> measures,
                                               std::span<std::uint32_t> out)
{
    constexpr std::size_t batch = 256;
    for (std::size_t first = 0; first < out.size(); first += batch) {
        const std::size_t count = std::min(batch, out.size() - first);
        std::array<float, batch> nearest{};
        nearest.fill(std::numeric_limits<float>::infinity());
        std::array<std::uint32_t, batch> chosen{};
        chosen.fill(biomes.front());
        const ClimateRange* range = ranges.data();
        for (const std::uint32_t biome : biomes) {
            std::array<float, batch> distances{};
            for (const std::span<const float> values : measures) {
                const ClimateRange wanted = *range++;
                for (std::size_t at = 0; at < count; ++at) {
                    const float value = values[first + at];
                    const float beyond = std::max(wanted.low - value, value - wanted.high);
                    const float gap = std::max(beyond, 0.0f);
                    distances[at] += gap * gap;
                }
            }
            for (std::size_t at = 0; at < batch; ++at) {
                chosen[at] = distances[at] < nearest[at] ? biome : chosen[at];
                nearest[at] = std::min(nearest[at], distances[at]);
            }
        }
        std::copy_n(chosen.begin(), count, out.subspan(first).begin());
    }
}

} // namespace detail

/// Chooses biomes from measures such as temperature and rainfall. A place gets the first biome whose ranges hold its
/// values, or else the one whose ranges are nearest.
class Climate {
public:
    struct Zone {
        /// Any number will do, such as a place in the generator's own list.
        std::uint32_t biome;
        /// There is one for each measure.
        std::vector<ClimateRange> ranges;
    };

    /// Throws unless there is a zone, and all have as many ranges.
    explicit Climate(std::span<const Zone> zones)
    {
        if (zones.empty() || zones.front().ranges.empty())
            throw std::invalid_argument("a climate needs at least one biome with at least one range");
        for (const Zone& zone : zones) {
            if (zone.ranges.size() != zones.front().ranges.size())
                throw std::invalid_argument("every biome of a climate needs as many ranges as the first");
            if (!std::ranges::all_of(zone.ranges, [](ClimateRange range) { return range.low <= range.high; }))
                throw std::invalid_argument("a climate's range must have its lower end first");
            biomes_.push_back(zone.biome);
            ranges_.insert(ranges_.end(), zone.ranges.begin(), zone.ranges.end());
        }
    }
    Climate(std::initializer_list<Zone> zones) : Climate(std::span(zones)) {}

    /// Each measure has a value for each element of `out`.
    void choose(std::span<const std::span<const float>> measures, std::span<std::uint32_t> out) const
    {
        if (measures.size() * biomes_.size() != ranges_.size() ||
            std::ranges::any_of(measures, [&](std::span<const float> values) { return values.size() != out.size(); }))
            throw std::invalid_argument("a climate needs one list of values for each of its ranges, of equal length");
        dispatch<detail::chooseNearest>(biomes_, ranges_, measures, out);
    }
    void choose(std::initializer_list<std::span<const float>> measures, std::span<std::uint32_t> out) const
    {
        choose(std::span(measures), out);
    }

private:
    std::vector<std::uint32_t> biomes_;
    std::vector<ClimateRange> ranges_;
};

} // namespace terrane::sdk
