#pragma once

#include "base/memo.hpp"
#include "datapack/density/evaluator.hpp"

namespace terrane::worldgen {

/// Keeps a node's rough heights at the 3 × 3 places of each chunk that aquifers and surface rules read, since
/// neighbouring tiles read mostly the same ones. Any thread may use it.
class RoughSurface {
    static constexpr int patchChunks = 4, patchSide = 3 * patchChunks;
    using Patch = std::array<int, patchSide * patchSide>;

public:
    explicit RoughSurface(NodeId node) : node_(node) {}

    /// Serves one thread for one tile.
    class Reader {
    public:
        Reader(const RoughSurface& surface, Evaluator<double>& evaluator) : surface_(surface), evaluator_(evaluator) {}

        /// x and z lie among the first 12 of a chunk. This may move the evaluator.
        int at(int x, int z);

    private:
        const RoughSurface& surface_;
        Evaluator<double>& evaluator_;
        std::vector<std::pair<std::uint64_t, std::shared_ptr<const Patch>>> patches_;
    };

private:
    Patch sample(int patchX, int patchZ, Evaluator<double>& evaluator) const;

    NodeId node_;
    mutable Memo<Patch> patches_{4000};
};

/// Before 1.21.9, a column without a rough surface has it infinitely high.
inline constexpr int noRoughSurface = 1 << 20;

/// Rounds a rough height down, and keeps it within the range that integers can be added in.
inline int roughHeightOf(double value)
{
    return value > -noRoughSurface ? static_cast<int>(std::floor(std::min<double>(value, noRoughSurface)))
                                   : -noRoughSurface;
}

} // namespace terrane::worldgen
