#pragma once

#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {

/// The blocks that one kind of tree is made of.
struct Timber {
    StateProvider trunk, foliage;
    /// These lay a log along x and along z.
    Variants alongX, alongZ;
    /// Goes under the trunk, in the releases that name it.
    std::optional<StateProvider> dirt{};
    /// Holds the ground that stays under a trunk. It is null if `dirt` decides that itself.
    const BlockSet* keptGround = nullptr;
    /// A trunk grows through these blocks too, unless it is null.
    const BlockSet* passable = nullptr;

    /// The foliage is the trunk if there is none.
    Timber(Reader& reader, const Json& json);
};

/// A place on a trunk that gets a crown.
struct Attachment {
    Pos at;
    int extraRadius = 0;
    /// Whether the trunk is 2 × 2 there.
    bool isWide = false;
};

/// One tree while it grows.
class Tree {
public:
    Tree(Site& place, Random& form, const Timber& timber);

    /// Returns whether wood or leaves may take a place.
    bool hasRoom(Pos at) const { return site.is(at, trait::yields); }
    /// Returns whether a trunk may pass a place, which it can at another log too.
    bool isFree(Pos at) const;

    void addDirt(Pos at);
    /// The log lies along a way. Returns false if it has no room.
    bool addLog(Pos at, Pos way = up);
    /// Puts a log anywhere.
    void forceLog(Pos at, Pos way);
    /// Leaves are only noted, until `finishLeaves`.
    bool addLeaf(Pos at);
    bool hasLeaf(Pos at) const;
    /// Places the leaves with their distances. Those that would decay in the game are dropped.
    void finishLeaves();

    Site& site;
    Random& random;
    /// `logs` includes the dirt under the trunk, as the game's decorators expect.
    std::vector<Pos> logs, leaves, roots;
    std::vector<Attachment> attachments;

private:
    const Timber& timber_;
    std::vector<Pos> wood_;
};

/// Grows a trunk of a height from its foot, and notes its attachments.
using Trunk = std::function<void(Tree&, Pos foot, int height)>;
/// Grows the crowns of a tree of a height.
using Crown = std::function<void(Tree&, int height)>;
/// Adds to a finished tree, whose logs are sorted from the lowest up.
using Decorator = std::function<void(const Tree&, Random&)>;

struct Roots {
    /// Says how far the trunk starts above the foot.
    IntProvider lift;
    /// Returns false, and places nothing, if they find no hold.
    std::function<bool(Tree&, Pos foot, Pos trunkFoot)> grow;
};

Trunk readTrunk(Reader& reader, const Json& json);
Trunk readFancyTrunk(Reader& reader, const Json& json);
Crown readCrown(Reader& reader, const Json& json);
Roots readRoots(Reader& reader, const Json& json);
std::vector<Decorator> readDecorators(Reader& reader, const Json& list);

} // namespace terrane::worldgen::features
