#include "formats/packing.hpp"

#include <terrane/multiversion.hpp>

#include <vector>

namespace terrane {
namespace {

/// Gives how many it did: all that fill whole longs.
template <int Bits>
std::size_t unpackPadded(std::string_view longs, std::span<std::uint16_t> out)
{
    constexpr std::size_t perLong = 64 / Bits;
    const std::size_t whole = out.size() / perLong;
    for (std::size_t at = 0; at < whole; ++at) {
        const auto value = load<std::uint64_t>(&longs[8 * at]);
#pragma GCC unroll 16
        for (std::size_t entry = 0; entry < perLong; ++entry)
            out[at * perLong + entry] = static_cast<std::uint16_t>(value >> entry * Bits & ((1U << Bits) - 1));
    }
    return whole * perLong;
}

/// Gives the highest.
TERRANE_MULTIVERSION std::uint16_t unpackAll(Packing packing, std::string_view longs, std::span<std::uint16_t> out)
{
    std::size_t done = 0;
    if (packing.bits == 4)
        done = unpackPadded<4>(longs, out);
    else if (packing.bits == 5 && !packing.spanning)
        done = unpackPadded<5>(longs, out);
    else if (packing.bits == 6 && !packing.spanning)
        done = unpackPadded<6>(longs, out);
    for (; done < out.size(); ++done)
        out[done] = static_cast<std::uint16_t>(packing.at(longs, done));
    std::uint16_t highest = 0;
    for (const std::uint16_t index : out)
        highest = std::max(highest, index);
    return highest;
}

} // namespace

void Packing::unpack(nbt::Tag longs, std::size_t paletteSize, std::span<std::uint16_t> out) const
{
    if (bits > 16 || longs.type() != nbt::Type::Longs || longs.size() != longsFor(out.size()))
        abortWith("it is damaged: a section's data does not fit its palette");
    if (unpackAll(*this, longs.body(), out) >= paletteSize)
        abortWith("it is damaged: an index lies past its palette");
}

void Packing::write(nbt::Writer& out, std::string_view name, std::span<const std::uint16_t> indices) const
{
    out.array(nbt::Type::Longs, name, longsFor(indices.size()));
    std::uint64_t value = 0;
    int used = 0;
    for (const std::uint64_t index : indices) {
        value |= index << used;
        used += bits;
        if (spanning ? used >= 64 : used + bits > 64) {
            append(out.bytes, value);
            used = spanning ? used - 64 : 0;
            value = index >> (bits - used);
        }
    }
    if (used > 0)
        append(out.bytes, value);
}

} // namespace terrane
