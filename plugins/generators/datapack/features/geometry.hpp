#pragma once

#include "datapack/noise/random.hpp"

#include <array>
#include <cstdlib>
#include <numbers>
#include <utility>

namespace terrane::worldgen::features {

/// A block's place in the world, or the way from one block to another.
struct Pos {
    int x = 0, y = 0, z = 0;

    bool operator==(const Pos&) const = default;
    constexpr Pos operator+(Pos other) const { return {x + other.x, y + other.y, z + other.z}; }
    constexpr Pos operator-(Pos other) const { return {x - other.x, y - other.y, z - other.z}; }
    constexpr Pos operator-() const { return {-x, -y, -z}; }
    constexpr Pos operator*(int factor) const { return {x * factor, y * factor, z * factor}; }
    constexpr Pos& operator+=(Pos other) { return *this = *this + other; }

    constexpr Pos above(int count = 1) const { return {x, y + count, z}; }
    constexpr Pos below(int count = 1) const { return {x, y - count, z}; }
    constexpr Pos atY(int level) const { return {x, level, z}; }
    /// Turns a way by a quarter, clockwise from above.
    constexpr Pos turned() const { return {-z, y, x}; }
    int steps() const { return std::abs(x) + std::abs(y) + std::abs(z); }
    constexpr int squared() const { return x * x + y * y + z * z; }
};

inline constexpr Pos up{0, 1, 0}, down{0, -1, 0};
/// The first four ways are the sides, clockwise.
inline constexpr std::array<Pos, 6> ways{{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, up, down}};
inline constexpr std::array<Pos, 4> sides{ways[0], ways[1], ways[2], ways[3]};
inline constexpr std::array<std::string_view, 6> wayNames{"north", "east", "south", "west", "up", "down"};

constexpr int oppositeWay(int way)
{
    return way < 4 ? way ^ 2 : way ^ 1;
}

/// The places between two inclusive corners, for a loop. Each column is visited upward.
class Box {
public:
    struct Iterator {
        const Box* box;
        Pos at;

        Pos operator*() const { return at; }
        bool operator!=(int endZ) const { return at.z < endZ; }
        void operator++()
        {
            if (++at.y <= box->high_.y)
                return;
            at.y = box->low_.y;
            if (++at.x > box->high_.x)
                at = {box->low_.x, at.y, at.z + 1};
        }
    };

    constexpr Box(Pos low, Pos high) : low_(low), high_(high) {}
    /// Both surround the origin.
    static constexpr Box square(int radius) { return {{-radius, 0, -radius}, {radius, 0, radius}}; }
    static constexpr Box within(Pos reach) { return {-reach, reach}; }

    Iterator begin() const { return {this, low_}; }
    int end() const { return high_.x < low_.x || high_.y < low_.y ? low_.z : high_.z + 1; }

private:
    Pos low_, high_;
};

/// A level direction of length 1.
struct Heading {
    double x, z;

    /// Takes a part of a whole turn, from 0 to 1. It uses a series, because the systems' sines differ.
    static constexpr Heading of(double turn)
    {
        const double angle = (turn - 0.5) * 2 * std::numbers::pi;
        double cosine = 1;
        double sine = 1;
        for (int n = 16; n > 0; n -= 2) {
            cosine = 1 - cosine * (angle * angle / (n * (n - 1)));
            sine = 1 - sine * (angle * angle / (n * (n + 1)));
        }
        return {-cosine, -sine * angle};
    }
};

constexpr int roundDown(double value)
{
    const int whole = static_cast<int>(value);
    return whole - (value < whole ? 1 : 0);
}

constexpr int roundUp(double value)
{
    return -roundDown(-value);
}

inline bool happens(Random& random, float chance)
{
    return random.single() < chance;
}

inline bool oneIn(Random& random, int count)
{
    return random.below(count) == 0;
}

inline Pos anySide(Random& random)
{
    return sides[random.below(4)];
}

/// Returns any element of a list that is not empty.
const auto& anyOf(const auto& list, Random& random)
{
    return list[random.below(static_cast<int>(list.size()))];
}

/// Returns a number from -reach to reach, most often near 0.
inline int wobble(Random& random, int reach)
{
    if (reach <= 0)
        return 0;
    const int first = random.below(reach + 1);
    return first - random.below(reach + 1);
}

inline Pos wobble(Random& random, Pos reach)
{
    return {wobble(random, reach.x), wobble(random, reach.y), wobble(random, reach.z)};
}

/// Returns any place in an inclusive box.
inline Pos anyBetween(Random& random, Pos low, Pos high)
{
    return {random.between(low.x, high.x), random.between(low.y, high.y), random.between(low.z, high.z)};
}

/// The standard library's shuffle differs between systems.
template <class List>
List shuffled(List list, Random& random)
{
    for (int count = static_cast<int>(list.size()); count > 1; --count)
        std::swap(list[count - 1], list[random.below(count)]);
    return list;
}

/// Returns a generator that depends on nothing but a place and a salt.
inline Random randomAt(std::uint64_t salt, Pos at)
{
    const auto wide = [](int number) { return static_cast<std::uint64_t>(std::int64_t{number}); };
    return Random::modern(salt + wide(at.x) * 0xd1342543de82ef95 + wide(at.y) * 0xaf251af3b0f025b5 +
                          wide(at.z) * 0xb564ef22ec7aece5);
}

} // namespace terrane::worldgen::features
