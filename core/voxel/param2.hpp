// Luanti keeps which way a node lies in its `param2`, which Terrane keeps as a property. Directions here are Terrane's.
#pragma once

#include "voxel/orientation.hpp"

namespace terrane {

/// What `param2` means for a node. The game's definitions are not at hand, so its name tells.
enum class Param2Kind : std::uint8_t { None, Facedir, Wallmounted };
Param2Kind param2KindOf(std::string_view node);

int param2Of(Block node);

/// How a `facedir` node lies: where its top and its back point.
struct Facedir {
    int top, back;

    bool operator==(const Facedir&) const = default;
    static Facedir of(int param2);
    int param2() const;
};

/// These two are between a `wallmounted` value and the direction in which the node's support lies.
int supportOf(int param2);
int wallmountedFor(int support);

/// Nothing for a block whose `param2` is not known to be a direction.
std::optional<Block> turnedNode(Block node, Orientation orientation);

} // namespace terrane
