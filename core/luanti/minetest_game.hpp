// Facts about Minetest Game, whose nodes are the ones that blocks become unless a user says otherwise.
#pragma once

#include "voxel/block_look.hpp"
#include "voxel/luanti_names.hpp"

namespace terrane {

/// How a node acts on Luanti's light.
struct NodeLight {
    enum class Passage : std::uint8_t {
        Opaque,
        /// Light passes, but sunlight no longer falls undimmed beneath it.
        Dim,
        Clear,
    };
    static constexpr std::array<std::string_view, 3> passageNames{"opaque", "dim", "clear"};
    static constexpr int maxGlow = 14;

    Passage passage = Passage::Opaque;
    int glow = 0;

    static NodeLight like(const BlockLook& look);
};

/// Returns nothing for a name that is not in one of the game's mods.
std::optional<NodeLight> lightInMinetestGame(std::string_view node);

/// Returns the node of the same kind as a Minecraft block, such as a door for any door, turned the same way.
std::optional<LuantiNode> nodeOfSameKind(Block block);
/// Returns the node whose form and colour are the nearest. Small things that have no like become air.
LuantiNode nodeThatLooksLike(Block block, const BlockLook& look);

/// In the pattern, one `*` stands for any text.
bool matchesPattern(std::string_view name, std::string_view pattern);

} // namespace terrane
