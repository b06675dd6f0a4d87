#include "datapack/terrain/corner_lattice.hpp"

#include "datapack/noise/places.hpp"
#include "datapack/terrain/terrain_tile.hpp"

#include <terrane/multiversion.hpp>

namespace terrane::worldgen {
namespace {

double blend(double share, double from, double to)
{
    return from + share * (to - from);
}

/// Blends one cell along x, y and z, as the game does. `shares` has four for each axis.
TERRANE_MULTIVERSION void blendCell(const double* below, const double* above, int side,
                                    const std::array<std::array<double, 4>, 3>& shares, double* __restrict values)
{
    std::array<std::array<double, 16>, 2> faces{};
    for (int face = 0; face < 2; ++face)
        for (int i = 0; i < 4; ++i) {
            const double low = blend(shares[0][i], below[face * side], below[face * side + 1]);
            const double high = blend(shares[0][i], above[face * side], above[face * side + 1]);
            for (int k = 0; k < 4; ++k)
                faces[face][k + 4 * i] = blend(shares[1][k], low, high);
        }
    for (int j = 0; j < 4; ++j)
        for (int at = 0; at < 16; ++at)
            values[at + 16 * j] = blend(shares[2][j], faces[0][at], faces[1][at]);
}

} // namespace

CornerLattice::CornerLattice(const Graph& graph, std::vector<NodeId> nodes, Stopwatch* const& stopwatch)
    : graph_(graph),
      nodes_(std::move(nodes)),
      width_(static_cast<int>(graph[nodes_[0]].numbers[0])),
      height_(static_cast<int>(graph[nodes_[0]].numbers[1])),
      side_((TerrainTile::side - 1) / width_ + (TerrainTile::side % width_ == 0 ? 2 : 3))
{
    // Batches of whole vectors waste the least.
    const int count = (side_ * side_ + laneCount - 1) / laneCount;
    const int size = ((side_ * side_ + count - 1) / count + 7) & ~7;
    for (int first = 0; first < side_ * side_; first += size) {
        Batch& batch = batches_.emplace_back(graph, stopwatch);
        batch.evaluator.bounds = &batch.bounds;
        batch.first = first;
        batch.count = std::min(size, side_ * side_ - first);
    }
}

void CornerLattice::moveTo(int x, int z)
{
    tileX_ = x;
    tileZ_ = z;
    firstX_ = roundDown(x, width_);
    firstZ_ = roundDown(z, width_);
    for (Batch& batch : batches_) {
        Lanes<int> xs{};
        Lanes<int> zs{};
        for (int lane = 0; lane < batch.count; ++lane) {
            xs[lane] = firstX_ + (batch.first + lane) % side_ * width_;
            zs[lane] = firstZ_ + (batch.first + lane) / side_ * width_;
        }
        batch.evaluator.setColumns(xs, zs, batch.count);
    }
}

Range CornerLattice::estimate(NodeId node, int lowest, int highest)
{
    Range hull{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (Batch& batch : batches_) {
        batch.bounds.setHeights(roundDown(lowest, height_), roundDown(highest, height_) + height_);
        const auto [low, high] = batch.bounds.of(graph_[node].inputs[0]);
        hull.low = std::min(hull.low, std::ranges::min(std::span(low).first(batch.count)));
        hull.high = std::max(hull.high, std::ranges::max(std::span(high).first(batch.count)));
    }
    return hull;
}

void CornerLattice::sample(int lowest, int highest)
{
    firstY_ = roundDown(lowest, height_);
    const int layers = (highest - firstY_) / height_ + 2;
    const int area = side_ * side_;
    corners_.resize(nodes_.size() * static_cast<std::size_t>(layers * area));
    for (Batch& batch : batches_) {
        double* out = &corners_[batch.first];
        for (int layer = 0; layer < layers; ++layer) {
            batch.evaluator.setHeight(firstY_ + layer * height_);
            batch.bounds.useEvaluatorsHeights();
            for (std::size_t at = 0; at < nodes_.size(); ++at)
                std::ranges::copy_n(batch.evaluator.values(graph_[nodes_[at]].inputs[0]).begin(), batch.count,
                                    out + (layer * nodes_.size() + at) * area);
        }
    }
}

const double* CornerLattice::cornersAt(NodeId node, int y) const
{
    const std::ptrdiff_t layer = (y - firstY_) / height_;
    return &corners_[(layer * std::ssize(nodes_) + (std::ranges::find(nodes_, node) - nodes_.begin())) * side_ * side_];
}

void CornerLattice::boundCubes(NodeId node, int y, Lanes<double>& low, Lanes<double>& high) const
{
    if (!holdsWholeCubes()) {
        low.fill(graph_[node].range.low);
        high.fill(graph_[node].range.high);
        return;
    }
    const double* below = cornersAt(node, y);
    const double* above = cornersAt(node, y + height_);
    const double first = 1.0 * ((y - firstY_) % height_) / height_;
    const double last = first + 3.0 / height_;
    std::array<double, 81> least{};
    std::array<double, 81> most{};
    for (int corner = 0; corner < side_ * side_; ++corner) {
        const double one = blend(first, below[corner], above[corner]);
        const double other = blend(last, below[corner], above[corner]);
        // The margin covers blending in another order, and an undefined corner leaves its cubes undecided.
        const double margin = 1e-12 * (std::abs(below[corner]) + std::abs(above[corner]));
        least[corner] = margin < 1e100 ? std::min(one, other) - margin : -std::numeric_limits<double>::infinity();
        most[corner] = margin < 1e100 ? std::max(one, other) + margin : std::numeric_limits<double>::infinity();
    }
    std::array<int, 8> columns{};
    for (int i = 0; i < 8; ++i)
        columns[i] = (tileX_ + 4 * i - firstX_) / width_;
    for (int j = 0; j < 8; ++j) {
        const int row = (tileZ_ + 4 * j - firstZ_) / width_ * side_;
        for (int i = 0; i < 8; ++i) {
            const int at = row + columns[i];
            low[i + 8 * j] = std::min({least[at], least[at + 1], least[at + side_], least[at + side_ + 1]});
            high[i + 8 * j] = std::max({most[at], most[at + 1], most[at + side_], most[at + side_ + 1]});
        }
    }
}

void CornerLattice::blendCube(NodeId node, int x, int y, int z, Lanes<double>& values) const
{
    const auto blendFrom = [&](int fromX, int fromY, int fromZ, Lanes<double>& out) {
        const std::array within{(fromX - firstX_) % width_, (fromY - firstY_) % height_, (fromZ - firstZ_) % width_};
        std::array<std::array<double, 4>, 3> shares{};
        for (int axis = 0; axis < 3; ++axis)
            for (int step = 0; step < 4; ++step)
                shares[axis][step] = 1.0 * (within[axis] + step) / (axis == 1 ? height_ : width_);
        const double* below = cornersAt(node, fromY) + (fromX - firstX_) / width_ + (fromZ - firstZ_) / width_ * side_;
        sdk::dispatch<blendCell>(below, below + std::ssize(nodes_) * side_ * side_, side_, shares, out.data());
    };
    if (holdsWholeCubes()) {
        blendFrom(x, y, z, values);
        return;
    }
    Lanes<double> own;
    for (int lane = 0; lane < laneCount; ++lane) {
        blendFrom(x + (lane >> 2 & 3), y + (lane & 3), z + (lane >> 4), own);
        values[lane] = own[0];
    }
}

} // namespace terrane::worldgen
