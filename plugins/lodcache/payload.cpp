#include "lodcache/payload.hpp"

#include <terrane/multiversion.hpp>

#include <span>

#include <utility>

namespace lodcache {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t side = TERRANE_LOD_SIDE;

/// Returns every item's first byte, then every item's second, and so on.
template <std::size_t Width, class Item>
Bytes toPlanes(const std::vector<Item>& items)
{
    Bytes planes(items.size() * Width);
    const auto* __restrict from = reinterpret_cast<const std::uint8_t*>(items.data());
    std::uint8_t* __restrict to = planes.data();
    for (std::size_t item = 0, count = items.size(); item < count; ++item)
        for (std::size_t byte = 0; byte < Width; ++byte)
            to[byte * count + item] = from[item * sizeof(Item) + byte];
    return planes;
}

template <std::size_t Width, class Item>
std::vector<Item> fromPlanes(const Bytes& planes)
{
    if (planes.size() % Width != 0)
        throw std::length_error("a plane is cut short");
    std::vector<Item> items(planes.size() / Width);
    const std::uint8_t* __restrict from = planes.data();
    auto* __restrict to = reinterpret_cast<std::uint8_t*>(items.data());
    for (std::size_t item = 0, count = items.size(); item < count; ++item)
        for (std::size_t byte = 0; byte < sizeof(Item); ++byte)
            to[item * sizeof(Item) + byte] = byte < Width ? from[byte * count + item] : 0;
    return items;
}

/// `Value` must be unsigned, so that differences wrap and can be undone exactly.
template <class Value>
void subtractRowAbove(std::span<Value> values)
{
    for (std::size_t at = values.size() - 1; at >= side; --at)
        values[at] -= values[at - side];
}

template <class Value>
void addRowAbove(std::span<Value> values)
{
    for (std::size_t at = side; at < values.size(); ++at)
        values[at] += values[at - side];
}

/// Keeps small differences of either sign within the low byte.
constexpr std::uint16_t bias = 128;

/// A profile's spans mostly follow those of the profile before it, so only the gap is kept.
std::vector<TerraneLodProfile> withGaps(std::vector<TerraneLodProfile> profiles)
{
    for (int end = 0; TerraneLodProfile& profile : profiles)
        profile.first_span -= static_cast<std::uint16_t>(std::exchange(end, profile.first_span + profile.span_count));
    return profiles;
}

void addUpGaps(std::span<TerraneLodProfile> profiles)
{
    for (int end = 0; TerraneLodProfile& profile : profiles) {
        profile.first_span += static_cast<std::uint16_t>(end);
        end = profile.first_span + profile.span_count;
    }
}

std::int16_t moved(std::int16_t height, int by)
{
    return height == TERRANE_LOD_NONE ? height : static_cast<std::int16_t>(height + by);
}

int orZero(std::int16_t height)
{
    return height == TERRANE_LOD_NONE ? 0 : height;
}

/// Spans mostly touch, and are thin. So each height is measured down from the one before it.
std::vector<TerraneLodSpan> withDrops(std::vector<TerraneLodSpan> spans)
{
    for (int above = 0; TerraneLodSpan& span : spans) {
        const TerraneLodSpan drops{moved(span.top, bias - above), moved(span.bottom, bias - span.top), span.block};
        above = orZero(std::exchange(span, drops).bottom);
    }
    return spans;
}

void addUpDrops(std::span<TerraneLodSpan> spans)
{
    for (int above = 0; TerraneLodSpan& span : spans) {
        span.top = moved(span.top, above - bias);
        span.bottom = moved(span.bottom, span.top - bias);
        above = orZero(span.bottom);
    }
}

} // namespace

Payload::Payload(const LodSource& source)
    : tints_(toPlanes<3>(source.tints)),
      profileNumbers_(toPlanes<2>(source.profileNumbers)),
      profiles_(toPlanes<sizeof(TerraneLodProfile)>(withGaps(source.profiles))),
      spans_(toPlanes<sizeof(TerraneLodSpan)>(withDrops(source.spans))),
      names_(source.names.begin(), source.names.end())
{
    std::vector<std::uint16_t> grounds(source.grounds.begin(), source.grounds.end());
    subtractRowAbove(std::span(grounds));
    for (std::uint16_t& ground : grounds)
        ground += bias;
    grounds_ = toPlanes<2>(grounds);
    subtractRowAbove(std::span(tints_));
}

TERRANE_MULTIVERSION LodSource Payload::unpack() const
{
    std::vector<std::uint16_t> grounds = fromPlanes<2, std::uint16_t>(grounds_);
    for (std::uint16_t& ground : grounds)
        ground -= bias;
    addRowAbove(std::span(grounds));
    Bytes tints = tints_;
    addRowAbove(std::span(tints));
    LodSource source{{grounds.begin(), grounds.end()},
                     fromPlanes<3, std::uint32_t>(tints),
                     fromPlanes<2, std::uint16_t>(profileNumbers_),
                     fromPlanes<sizeof(TerraneLodProfile), TerraneLodProfile>(profiles_),
                     fromPlanes<sizeof(TerraneLodSpan), TerraneLodSpan>(spans_),
                     {names_.begin(), names_.end()}};
    if (hasDifferences_) {
        addUpGaps(source.profiles);
        addUpDrops(source.spans);
    }
    return source;
}

LodSource Payload::toSource() const
{
    return terrane::sdk::dispatch<&Payload::unpack>(*this);
}

} // namespace lodcache
