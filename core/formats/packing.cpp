#include "formats/packing.hpp"

#include <terrane/multiversion.hpp>

#include <cstring>
#include <vector>

namespace terrane {
namespace {

/// Unpacks the entries that fill whole longs, and returns their count.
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

/// Unpacks every entry, and returns the highest.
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
        throwError(ErrorCode::Damaged, "it is damaged: a section's data does not fit its palette");
    if (sdk::dispatch<unpackAll>(*this, longs.body(), out) >= paletteSize)
        throwError(ErrorCode::Damaged, "it is damaged: an index lies past its palette");
}

void Packing::write(nbt::Writer& out, std::string_view name, std::span<const std::uint16_t> indices) const
{
    out.array(nbt::Type::Longs, name, longsFor(indices.size()));
    // Nearly every section has four bits to an entry, and one product gathers four of those in its top bits.
    if (bits == 4 && indices.size() % 16 == 0) {
        std::vector<std::uint64_t> longs(indices.size() / 16);
        for (std::size_t at = 0; at < longs.size(); ++at) {
            std::array<std::uint64_t, 4> quads{};
            std::memcpy(quads.data(), &indices[16 * at], sizeof(quads));
            std::uint64_t packed = 0;
            for (std::size_t quad = 0; quad < quads.size(); ++quad)
                packed |= quads[quad] * 0x0001'0010'0100'1000 >> 48 << 16 * quad;
            longs[at] = std::byteswap(packed);
        }
        out.bytes.append(reinterpret_cast<const char*>(longs.data()), sizeof(std::uint64_t) * longs.size());
        return;
    }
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
