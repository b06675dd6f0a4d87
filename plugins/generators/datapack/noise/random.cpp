#include "datapack/noise/random.hpp"

#include "formats/bytes.hpp"

#include <boost/hash2/md5.hpp>
#include <boost/hash2/sha2.hpp>

namespace terrane::worldgen {
namespace {

/// This is the finaliser of SplitMix64.
std::uint64_t finalised(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

template <class Hash>
std::string hashOf(std::string_view bytes)
{
    Hash hash;
    hash.update(bytes.data(), bytes.size());
    const auto digest = hash.result();
    return {digest.begin(), digest.end()};
}

} // namespace

Random Random::modern(std::uint64_t seed)
{
    seed ^= 0x6a09e667f3bcc909;
    return {finalised(seed), finalised(seed + 0x9e3779b97f4a7c15), false};
}

Random Random::forChunk(std::uint64_t seed, int chunkX, int chunkZ)
{
    Random mixer = legacy(seed);
    const std::uint64_t alongX = mixer.next() * static_cast<std::uint64_t>(std::int64_t{chunkX});
    return legacy(alongX ^ (mixer.next() * static_cast<std::uint64_t>(std::int64_t{chunkZ})) ^ seed);
}

double Random::normal()
{
    double sum = -6;
    for (int draw = 0; draw < 12; ++draw)
        sum += single();
    return sum;
}

void Random::skip(int count)
{
    for (int draw = 0; draw < count; ++draw)
        static_cast<void>(isLegacy_ ? static_cast<std::uint64_t>(bits(32)) : step());
}

RandomFactory Random::factory()
{
    const std::uint64_t low = next();
    return {low, isLegacy_ ? 0 : next(), isLegacy_};
}

Random RandomFactory::named(std::string_view name) const
{
    if (isLegacy_) {
        std::uint32_t hash = 0; // This is Java's hash of a string. Ids are ASCII.
        for (const char letter : name)
            hash = 31 * hash + static_cast<unsigned char>(letter);
        return Random::legacy(low_ ^ static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(hash)}));
    }
    const std::string digest = hashOf<boost::hash2::md5_128>(name);
    return {low_ ^ load<std::uint64_t>(digest.data()), high_ ^ load<std::uint64_t>(&digest[8]), false};
}

std::uint64_t zoomKeyOf(std::uint64_t seed)
{
    std::string bytes;
    append<std::endian::little>(bytes, seed);
    return load<std::uint64_t, std::endian::little>(hashOf<boost::hash2::sha2_256>(bytes));
}

} // namespace terrane::worldgen
