#include "rivers.hpp"

#include <terrane/multiversion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace terrain::v1 {
namespace {

constexpr double spacing = 560;
constexpr float lakeRadius = 90;
/// The index counts the nodes in a line upstream. The first entry is a dry valley that deepens into the stream.
constexpr std::array<float, 4> halfWidths{-170, 6, 12, 19};
constexpr int longestLine = halfWidths.size() - 1;

struct Node {
    double x, z;
    float elevation;
    /// A stream can start only by draining into a lowland node.
    bool lowland;
    int drain = -1;
    int upstream = 0;
};

class NodeGrid {
public:
    NodeGrid(const Continents& continents, std::uint64_t seed, const Rectangle& area)
    {
        // Stretches reach two cells. Their widths depend on drains `longestLine` further out, and drains on one more
        // cell.
        constexpr int margin = 2 + 1 + longestLine + 1;
        const auto cellOf = [](double metres) { return static_cast<int>(std::floor(metres / spacing)); };
        width_ = cellOf(area.maxX) - cellOf(area.minX) + 1 + 2 * margin;
        std::vector<double> xs;
        std::vector<double> zs;
        for (int z = cellOf(area.minZ) - margin; z <= cellOf(area.maxZ) + margin; ++z)
            for (int x = cellOf(area.minX) - margin; x <= cellOf(area.maxX) + margin; ++x) {
                terrane::sdk::Random random(seed, x, z);
                xs.push_back((x + 0.15 + 0.7 * random.unit()) * spacing);
                zs.push_back((z + 0.15 + 0.7 * random.unit()) * spacing);
            }
        std::vector<float> land(xs.size());
        std::vector<float> faults(xs.size());
        std::vector<float> uplift(xs.size());
        continents.smooth.sample(xs, zs, land);
        continents.faults.sample(xs, zs, faults);
        continents.uplift.sample(xs, zs, uplift);
        for (std::size_t at = 0; at < xs.size(); ++at) {
            const float inland = land[at] - continents.coastLevel;
            const float mountain = Continents::crest(faults[at]) * Continents::risen(uplift[at], inland);
            nodes.push_back({xs[at], zs[at], inland + 0.16f * mountain, mountain < 0.6f});
        }
        findDrains();
        measureUpstream();
    }

    std::vector<Node> nodes;

private:
    void findDrains()
    {
        const int count = static_cast<int>(nodes.size());
        for (int at = width_; at < count - width_; ++at) {
            if (at % width_ == 0 || at % width_ == width_ - 1)
                continue;
            Node& node = nodes[at];
            node.drain = at;
            double steepest = 0;
            for (const int step : {-width_ - 1, -width_, -width_ + 1, -1, 1, width_ - 1, width_, width_ + 1}) {
                const Node& other = nodes[at + step];
                const double drop = maxOf(node.elevation - other.elevation, 0);
                const double squaredSlope =
                    drop * drop / ((other.x - node.x) * (other.x - node.x) + (other.z - node.z) * (other.z - node.z));
                if (squaredSlope > steepest) {
                    steepest = squaredSlope;
                    node.drain = at + step;
                }
            }
        }
    }

    void measureUpstream()
    {
        for (int length = 1; length <= longestLine; ++length)
            for (const Node& node : nodes)
                if (node.drain >= 0 && &nodes[node.drain] != &node && node.upstream >= length - 1 &&
                    (length > 1 || nodes[node.drain].lowland))
                    nodes[node.drain].upstream = std::max(nodes[node.drain].upstream, length);
    }

    int width_;
};

bool isNear(const Rivers::Stretch& stretch, const Rectangle& area)
{
    constexpr double reach = Rivers::valleyWidth + lakeRadius + 1;
    return stretch.x + minOf(stretch.toX, 0) - reach < area.maxX &&
           stretch.x + maxOf(stretch.toX, 0) + reach > area.minX &&
           stretch.z + minOf(stretch.toZ, 0) - reach < area.maxZ &&
           stretch.z + maxOf(stretch.toZ, 0) + reach > area.minZ;
}

TERRANE_MULTIVERSION void measureStretch(const Rivers::Stretch stretch, std::span<const double> x,
                                         std::span<const double> z, float* __restrict bank, float* __restrict awayX,
                                         float* __restrict awayZ)
{
    const float inverseSquare = 1 / (stretch.toX * stretch.toX + stretch.toZ * stretch.toZ + 1);
    for (std::size_t at = 0; at < x.size(); ++at) {
        const auto dx = static_cast<float>(x[at] - stretch.x);
        const auto dz = static_cast<float>(z[at] - stretch.z);
        const float along = ramp(0, 1, (dx * stretch.toX + dz * stretch.toZ) * inverseSquare);
        const float offX = dx - along * stretch.toX;
        const float offZ = dz - along * stretch.toZ;
        const float remaining = 1 - along;
        const float halfWidth = mix(stretch.endHalfWidth, stretch.startHalfWidth, remaining * remaining * remaining);
        const float distance = std::sqrt(offX * offX + offZ * offZ);
        const float nearness = ramp(Rivers::valleyWidth, 0, distance - halfWidth);
        const float weight = nearness * nearness * nearness / (distance + 1);
        bank[at] = minOf(bank[at], distance - halfWidth);
        awayX[at] += weight * offX;
        awayZ[at] += weight * offZ;
    }
}

} // namespace

Rectangle Rectangle::around(std::span<const double> x, std::span<const double> z)
{
    Rectangle area{x[0], z[0], x[0], z[0]};
    for (std::size_t at = 0; at < x.size(); ++at)
        area = {std::min(area.minX, x[at]), std::min(area.minZ, z[at]), std::max(area.maxX, x[at]),
                std::max(area.maxZ, z[at])};
    return area;
}

Rivers::Rivers(const Continents& continents, std::uint64_t seed, const Rectangle& area)
{
    constexpr float openSea = -0.07f;
    const NodeGrid grid(continents, seed, area);
    for (const Node& node : grid.nodes) {
        if (node.drain < 0 || node.elevation < openSea)
            continue;
        const Node& next = grid.nodes[node.drain];
        Stretch stretch{node.x,
                        node.z,
                        static_cast<float>(next.x - node.x),
                        static_cast<float>(next.z - node.z),
                        halfWidths[node.upstream],
                        halfWidths[next.upstream]};
        // Rain on a single node makes no river, unless it starts one that goes on.
        if (node.upstream == 0 && (next.upstream != 1 || next.elevation < 0))
            continue;
        if (&next == &node)
            stretch.startHalfWidth = stretch.endHalfWidth =
                lakeRadius * static_cast<float>(node.upstream) / longestLine;
        if (isNear(stretch, area))
            stretches_.push_back(stretch);
    }
}

void Rivers::measure(std::span<const double> x, std::span<const double> z, const Valleys& out) const
{
    std::ranges::fill(out.bank, valleyWidth);
    std::ranges::fill(out.awayX, 0);
    std::ranges::fill(out.awayZ, 0);
    const Rectangle area = Rectangle::around(x, z);
    for (const Stretch& stretch : stretches_)
        if (isNear(stretch, area))
            terrane::sdk::dispatch<measureStretch>(stretch, x, z, out.bank.data(), out.awayX.data(), out.awayZ.data());
}

} // namespace terrain::v1
