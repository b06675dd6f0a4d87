// The forms that a pack's features take once they are read. Any thread may use them.
#pragma once

#include "datapack/features/site.hpp"

#include <functional>

namespace terrane::worldgen::features {

using Predicate = std::function<bool(Site&, Pos)>;
/// Places a feature, and returns whether it did.
using Grow = std::function<bool(Site&, Random&, Pos)>;

struct StateProvider {
    /// Lists all that it can give. Where it has nothing to give, it gives the block that is there.
    std::vector<BlockId> states;
    /// Is empty if there is one state.
    std::function<BlockId(Site&, Random&, Pos)> draw{};

    BlockId operator()(Site& site, Random& random, Pos at) const { return draw ? draw(site, random, at) : states[0]; }
    void place(Site& site, Random& random, Pos at) const { site.set(at, (*this)(site, random, at)); }
};

/// What is known of a feature together with all those that it places.
struct Outline {
    /// Features with stamps show in the far view. Trees are among them.
    bool hasStamps = false, hasTrees = false;
    /// Whether it can reach the open air from deep below.
    bool climbs = false;
    /// Whether its height is drawn, so that it may be missing at some heights.
    bool drawsHeight = false;
    /// This is how deeply its calls nest.
    int depth = 0;
};

class Ore;

struct Feature {
    /// Is empty for a feature that is left out.
    Grow grow;
    Outline outline;
    const Ore* ore = nullptr;
    /// Whether it is the snow and ice, which come after all else.
    bool freezes = false;

    bool operator()(Site& site, Random& random, Pos at) const
    {
        return grow && (site.stamper == nullptr || outline.hasStamps) && grow(site, random, at);
    }
};

/// One step of a placement. It has one of the three functions.
struct Modifier {
    /// Moves a place, or drops it by returning false.
    std::function<bool(Site&, Random&, Pos&)> move{};
    /// Says how often the place is repeated.
    std::function<int(Random&, Pos)> count{};
    /// Lists the places that it becomes.
    std::function<void(Site&, Random&, Pos, std::vector<Pos>&)> spread{};
};

struct PlacedFeature {
    std::vector<Modifier> modifiers;
    const Feature* feature = nullptr;
    Outline outline;
    /// This many modifiers lead up to and include the last `height_range`. It is 0 if there is none.
    std::size_t heightKnownAfter = 0;
    bool needsOpenSky = false;

    bool operator()(Site& site, Random& random, Pos at) const
    {
        if (site.stamper != nullptr && !outline.hasStamps)
            return false;
        return visit(site, random, at, 0, modifiers.size(),
                     [&](Random& own, Pos place) { return (*feature)(site, own, place); });
    }

    /// Runs some of the modifiers, and calls `use(random, place)` for each result. Each has a random stream of its own,
    /// so that no place depends on what happened at the earlier ones. Returns whether any call returned true.
    template <class Use>
    // NOLINTNEXTLINE(misc-no-recursion): Reading limits `outline.depth`, which counts the modifiers.
    bool visit(Site& site, Random& random, Pos at, std::size_t first, std::size_t end, const Use& use) const
    {
        site.spend(1 + static_cast<int>(end - first) / 8);
        for (; first < end && modifiers[first].move; ++first)
            if (!modifiers[first].move(site, random, at))
                return false;
        if (first == end)
            return use(random, at);
        const Modifier& modifier = modifiers[first];
        std::vector<Pos> places;
        if (modifier.spread)
            modifier.spread(site, random, at, places);
        const int count = modifier.spread ? static_cast<int>(places.size()) : modifier.count(random, at);
        bool isPlaced = false;
        for (int n = 0; n < count; ++n) {
            Random own = Random::modern(random.next());
            isPlaced |= visit(site, own, places.empty() ? at : places[n], first + 1, end, use);
        }
        return isPlaced;
    }
};

} // namespace terrane::worldgen::features
