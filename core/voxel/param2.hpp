// Luanti stores a node's orientation in `param2`, which Terrane keeps as a property. Directions here are Terrane's.
#pragma once

#include "voxel/orientation.hpp"

namespace terrane {

/// What `param2` means for a node. It is guessed from the name, since Terrane lacks the game's definitions.
enum class Param2Kind : std::uint8_t { None, Facedir, Wallmounted };
Param2Kind param2KindOf(std::string_view node);

int param2Of(Block node);

/// The directions in which the top and the back of a `facedir` node point.
struct Facedir {
    int top, back;

    bool operator==(const Facedir&) const = default;
    static Facedir of(int param2);
    int param2() const;
};

/// `supportOf` and `wallmountedFor` convert between a `wallmounted` value and the direction of the node's support.
int supportOf(int param2);
int wallmountedFor(int support);

/// Returns nothing for a block whose `param2` is not known to be a direction.
std::optional<Block> turnedNode(Block node, Orientation orientation);

} // namespace terrane
