#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace terrane::worldgen {

class RandomFactory;

/// The game's two random generators: xoroshiro128++, and `java.util.Random`, which it calls legacy.
class Random {
public:
    static Random modern(std::uint64_t seed);
    static Random legacy(std::uint64_t seed) { return {(seed ^ legacyFactor) & legacyMask, 0, true}; }

    /// Returns the generator of a chunk's carver or structure.
    static Random forChunk(std::uint64_t seed, int chunkX, int chunkZ);

    std::uint64_t next()
    {
        if (!isLegacy_)
            return step();
        const std::int64_t high = bits(32);
        return (static_cast<std::uint64_t>(high) << 32) + static_cast<std::uint64_t>(std::int64_t{bits(32)});
    }

    /// Returns a number from 0 to one less than a positive bound.
    int below(int bound) { return isLegacy_ ? legacyBelow(bound) : modernBelow(static_cast<std::uint32_t>(bound)); }
    /// Both ends are included. The result is `low` if the range is empty.
    int between(int low, int high) { return low > high ? low : low + below(high - low + 1); }
    bool flag() { return isLegacy_ ? bits(1) != 0 : (step() & 1) != 0; }
    /// `single` and `real` run from 0 up to 1.
    float single() { return static_cast<float>(isLegacy_ ? bits(24) : static_cast<int>(step() >> 40)) * 0x1p-24f; }
    double real()
    {
        if (!isLegacy_)
            return static_cast<double>(step() >> 11) * 0x1p-53;
        const std::int64_t high = bits(26);
        return static_cast<double>((high << 27) + bits(27)) * 0x1p-53;
    }
    /// Has a deviation of 1. It is not the game's sequence, which needs a logarithm that differs between systems.
    double normal();

    void skip(int count);
    RandomFactory factory();

private:
    friend class RandomFactory;
    static constexpr std::uint64_t legacyFactor = 0x5deece66d, legacyMask = (std::uint64_t{1} << 48) - 1;

    Random(std::uint64_t low, std::uint64_t high, bool isLegacy) : low_(low), high_(high), isLegacy_(isLegacy) {}

    std::int32_t bits(int count)
    {
        low_ = (low_ * legacyFactor + 11) & legacyMask;
        return static_cast<std::int32_t>(low_ >> (48 - count));
    }

    std::uint64_t step()
    {
        const std::uint64_t result = std::rotl(low_ + high_, 17) + low_;
        high_ ^= low_;
        low_ = std::rotl(low_, 49) ^ high_ ^ (high_ << 21);
        high_ = std::rotl(high_, 28);
        return result;
    }

    int legacyBelow(int bound)
    {
        if ((bound & (bound - 1)) == 0)
            return static_cast<int>(std::int64_t{bound} * bits(31) >> 31);
        for (;;)
            if (const int drawn = bits(31); std::int64_t{drawn} - drawn % bound + bound - 1 <= INT32_MAX)
                return drawn % bound;
    }

    /// This is Lemire's method.
    int modernBelow(std::uint32_t bound)
    {
        for (;;) {
            const std::uint64_t product = (step() & UINT32_MAX) * bound;
            if (const auto rest = static_cast<std::uint32_t>(product); rest >= bound || rest >= (0U - bound) % bound)
                return static_cast<int>(product >> 32);
        }
    }

    std::uint64_t low_, high_;
    bool isLegacy_;
};

/// Makes a generator for each name or place.
class RandomFactory {
public:
    Random named(std::string_view name) const;

    Random at(int x, int y, int z) const
    {
        const auto widened = [](auto number) { return static_cast<std::uint64_t>(std::int64_t{number}); };
        const std::uint64_t mixed = widened(static_cast<std::int32_t>(static_cast<std::uint32_t>(x) * 3129871U)) ^
                                    (widened(z) * 116129781) ^ widened(y);
        const std::uint64_t place = widened(static_cast<std::int64_t>(mixed * mixed * 42317861 + mixed * 11) >> 16);
        return isLegacy_ ? Random::legacy(low_ ^ place) : Random(low_ ^ place, high_, false);
    }

private:
    friend class Random;
    RandomFactory(std::uint64_t low, std::uint64_t high, bool isLegacy) : low_(low), high_(high), isLegacy_(isLegacy) {}

    std::uint64_t low_, high_;
    bool isLegacy_;
};

/// Returns the key that jitters the borders of a world's biomes.
std::uint64_t zoomKeyOf(std::uint64_t seed);

} // namespace terrane::worldgen
