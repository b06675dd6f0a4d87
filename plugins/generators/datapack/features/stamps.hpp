#pragma once

#include "datapack/features/feature.hpp"

namespace terrane::worldgen::features {

/// An upright run of one block. It is empty at first.
struct StampRun {
    std::int16_t low = INT16_MAX, high = INT16_MIN;
    BlockId block = air;

    bool isEmpty() const { return low > high; }
    /// Grows to cover another run that is raised by `lift`. The higher one's block stays.
    void cover(const StampRun& other, int lift)
    {
        if (other.isEmpty())
            return;
        if (other.high + lift > high) {
            high = static_cast<std::int16_t>(other.high + lift);
            block = other.block;
        }
        low = std::min(low, static_cast<std::int16_t>(other.low + lift));
    }
};

struct StampColumn {
    StampRun leaves, body;
};

/// What shows from afar of a feature that was grown on level ground. Places count from its foot.
struct Stamp {
    /// Is -1 if nothing grew.
    int radius = -1;
    std::vector<StampColumn> columns;
    ChunkMask shade{};

    const StampColumn& at(int x, int z) const { return columns[x + radius + (2 * radius + 1) * (z + radius)]; }
};

/// Takes the features of the far view.
class Stamper {
public:
    virtual ~Stamper() = default;
    virtual void draw(const Stamp& stamp, Pos foot) = 0;
    /// Returns a spare site, to grow a stamp in.
    virtual Site& nursery() = 0;
};

/// Grows a large feature. Its form comes from the first generator alone. The second one is for details that no stamp
/// needs, and is null while a stamp is made.
using GrowForm = std::function<bool(Site&, Random& form, Random* details, Pos)>;

struct StampOptions {
    /// The stamps are grown on this block.
    BlockId ground = air;
    /// Trees follow the user's brushes, and keep each other away.
    bool isTree = false;
    /// Says where it grows, if not everywhere. It is not asked while a stamp is made.
    Predicate canGrow{};
};

class Reader;

/// Limits a feature to a set of forms, so that the far view can show the same ones from stamps.
Grow withStamps(Reader& reader, GrowForm grow, StampOptions options);

/// Returns whether the user's brush has cleared the tree that would stand at a place.
bool isCleared(const Site& site, Pos foot);

} // namespace terrane::worldgen::features
