#include "river_network.hpp"

#include <cmath>

namespace terrain {
namespace {

using terrane::sdk::Random;
using Reach = Watercourses::Reach;

constexpr double nodeSpacing = 520, rowSpacing = 450;
constexpr float widestLake = 92, lowestSource = 5;
/// The index counts the nodes in a line upstream.
constexpr std::array<float, 5> riverHalfWidths{2.4f, 3.4f, 5, 8, 12};
constexpr int longestLine = riverHalfWidths.size() - 1;

struct Junction {
    double x, z;
    /// These are two random numbers from 0 to 1.
    float luck, moreLuck;
    /// It is negative at sea.
    float elevation = 0;
    int drain = -1;
    int upstream = 0;
    /// A river starts here, although no other node drains to it.
    bool isSpring = false;

    /// A level lies in the middle of a block, so that rounding cannot move it to another.
    float level() const { return std::floor(maxOf(0.92f * elevation - 6, 0)) + 0.5f; }
    /// Whatever lies downstream of water has water too.
    bool hasWater() const { return upstream > 1 || (upstream == 1 && elevation > lowestSource) || isSpring; }

    float lakeRadius(bool isPit) const
    {
        if (!hasWater() || elevation < 3)
            return 0;
        if (isPit)
            return widestLake * (0.6f + 0.4f * moreLuck);
        return isSpring || luck < (upstream == 1 ? 0.7f : 0.16f) ? 22 + 28 * moreLuck : 0;
    }
};

std::vector<Junction> junctionsAround(const Uplands& uplands, std::uint64_t seed, const RiverNetwork::Window& window)
{
    const int firstColumn = window.firstColumn;
    const int firstRow = window.firstRow;
    const int width = window.width;
    const int rows = window.rows;
    const auto count = static_cast<std::size_t>(width) * rows;
    std::vector<Junction> nodes;
    nodes.reserve(count);
    std::vector<double> x(count);
    std::vector<double> z(count);
    for (int at = 0; at < width * rows; ++at) {
        const int column = firstColumn + at % width;
        const int row = firstRow + at / width;
        Random random(seed, column, row);
        x[at] = (column + 0.5 * (row & 1) + 0.3 * random.unit()) * nodeSpacing;
        z[at] = (row + 0.3 * random.unit()) * rowSpacing;
        nodes.push_back({x[at], z[at], random.unit(), random.unit()});
    }
    const auto sampled = [&](const terrane::sdk::Noise& noise) {
        std::vector<float> values(count);
        noise.sample(x, z, values);
        return values;
    };
    const Continents& continents = uplands.continents;
    const std::array noises{sampled(continents.detailed), sampled(continents.smooth), sampled(continents.faults),
                            sampled(continents.uplift), sampled(uplands.plateaus)};
    for (std::size_t at = 0; at < count; ++at) {
        const float inland = continents.inlandAt(noises[0][at], x[at], z[at]);
        const float smoothInland = continents.inlandAt(noises[1][at], x[at], z[at]);
        nodes[at].elevation = uplands.heightAt({inland, smoothInland, noises[2][at] - continents.faultLevel,
                                                continents.upliftAt(noises[3][at], x[at], z[at]), noises[4][at]}) +
                              14 * uplands.lowlands * minOf(inland, smoothInland + 0.02f);
    }

    for (int row = 1; row + 1 < rows; ++row)
        for (int at = row * width + 1; at + 1 < (row + 1) * width; ++at) {
            const int shift = (firstRow + row) & 1;
            Junction& node = nodes[at];
            node.drain = at;
            double steepest = 0;
            for (const int step : {-1, 1, shift - 1 - width, shift - width, shift - 1 + width, shift + width}) {
                const Junction& other = nodes[at + step];
                const double drop = maxOf(node.elevation - other.elevation, 0);
                const double squaredSlope =
                    drop * drop / ((other.x - node.x) * (other.x - node.x) + (other.z - node.z) * (other.z - node.z));
                if (squaredSlope > steepest) {
                    steepest = squaredSlope;
                    node.drain = at + step;
                }
            }
        }
    for (int length = 1; length <= longestLine; ++length)
        for (const Junction& node : nodes)
            if (node.drain >= 0 && &nodes[node.drain] != &node && node.upstream >= length - 1)
                nodes[node.drain].upstream = std::max(nodes[node.drain].upstream, length);
    for (Junction& node : nodes)
        node.isSpring = node.upstream == 0 && node.drain >= 0 && nodes[node.drain].elevation > lowestSource &&
                        node.elevation > 22 + 70 * node.luck;
    return nodes;
}

Reach riverBetween(const Junction& from, const Junction& to, float startLake, float endLake)
{
    Reach reach{from.x,
                from.z,
                static_cast<float>(to.x - from.x),
                static_cast<float>(to.z - from.z),
                riverHalfWidths[from.upstream],
                riverHalfWidths[to.upstream],
                from.level()};
    const float length = std::sqrt(reach.toX * reach.toX + reach.toZ * reach.toZ);
    const float descent = from.level() - to.level();
    reach.fall = descent < 5 ? 0 : minOf(0.8f * descent, 20 + 26 * from.moreLuck);
    reach.rapids = descent - reach.fall;
    reach.lip = maxOf(1.5f * startLake + 14, 60) + 40 * from.moreLuck;
    reach.foot = maxOf(length - maxOf(1.5f * endLake + 14, 90), reach.lip + 20);
    return reach;
}

} // namespace

RiverNetwork::Reaches RiverNetwork::reachesIn(const Window& window) const
{
    constexpr float openSea = -0.7f;
    const std::vector<Junction> nodes = junctionsAround(uplands_, seed_, window);
    const auto lakeAt = [&](const Junction& node) { return node.lakeRadius(node.drain == &node - nodes.data()); };
    Reaches reaches;
    for (const Junction& node : nodes) {
        if (node.drain < 0 || !node.hasWater() || node.elevation < openSea * uplands_.lowlands)
            continue;
        const float radius = lakeAt(node);
        if (radius > 0)
            reaches.push_back(
                {.x = node.x, .z = node.z, .startHalfWidth = radius, .endHalfWidth = radius, .level = node.level()});
        if (const Junction& next = nodes[node.drain]; &next != &node)
            reaches.push_back(riverBetween(node, next, radius, lakeAt(next)));
    }
    return reaches;
}

std::shared_ptr<const RiverNetwork::Reaches> RiverNetwork::reachesAround(std::span<const double> x,
                                                                         std::span<const double> z) const
{
    // A reach and its valley span two nodes. Its end's width depends on drains further out, and those on one more node.
    constexpr int margin = 2 + 1 + longestLine + 1;
    const auto nodeAt = [](double place, double spacing) { return static_cast<int>(std::floor(place / spacing)); };
    const auto [west, east] = std::ranges::minmax(x);
    const auto [north, south] = std::ranges::minmax(z);
    const int column = nodeAt(west, nodeSpacing);
    const int row = nodeAt(north, rowSpacing);
    // A near tile spans one node or two, and asks for two so that its neighbours ask for the same.
    const Window window{column - margin, row - margin, std::max(nodeAt(east, nodeSpacing) - column, 1) + 2 * margin + 1,
                        std::max(nodeAt(south, rowSpacing) - row, 1) + 2 * margin + 1};
    Recent& recent = recent_[(column & 3) + 4 * (row & 3)];
    if (const std::scoped_lock lock(recent.mutex); recent.window == window)
        return recent.reaches;
    auto reaches = std::make_shared<const Reaches>(reachesIn(window));
    const std::scoped_lock lock(recent.mutex);
    recent.window = window;
    return recent.reaches = std::move(reaches);
}

} // namespace terrain
