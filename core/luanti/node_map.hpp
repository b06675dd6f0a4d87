#pragma once

#include "luanti/node_rules.hpp"

#include <boost/unordered/unordered_node_map.hpp>

#include <mutex>
#include <set>

namespace terrane {

/// What a running game says about one of its nodes.
struct NodeDefinition {
    std::uint16_t contentId = 0;
    NodeLight light;
    Param2Kind turning = Param2Kind::None;
};
using NodeDefinitions = std::map<std::string, NodeDefinition, std::less<>>;

/// What one block state becomes.
struct MappedNode {
    enum class Match : std::uint8_t {
        /// A rule, or the block's kind, chose the node.
        Good,
        /// The node only looks a little like the block, or is air.
        Looks,
        /// The block is not Minecraft's, so its name is taken to be a node's.
        KeptName,
        /// The node is Minetest Game's, or a rule's, and the game is another or lacks it.
        Lacking,
    };

    std::string name;
    std::uint8_t param2 = 0;
    NodeLight light{};
    Match match = Match::Good;
    /// It is known only from a running game's definitions.
    std::uint16_t contentId = 0;
    /// Names the node that was chosen first, if a running game lacks it.
    std::string lacking{};
};

/// Chooses the node for each block state. It is thread-safe.
class NodeMap {
public:
    /// With definitions, which must include air, only those nodes are chosen.
    NodeMap(NodeRules rules, BlockLooks looks, NodeDefinitions definitions = {})
        : rules_(std::move(rules)), looks_(std::move(looks)), definitions_(std::move(definitions))
    {
    }

    /// The result lives as long as the map.
    const MappedNode& of(Block block) const;
    /// Lists the nodes that have been chosen so far with one kind of match.
    std::set<std::string> chosenBy(MappedNode::Match match) const;

private:
    MappedNode choose(Block block) const;
    /// Returns the node that a block becomes without any rule.
    MappedNode byDefault(Block block) const;
    MappedNode byRule(const NodeRules::Rule& rule, Block block, const MappedNode& usual) const;
    MappedNode byLastRule(const NodeRules::Rule& rule, Block block, MappedNode usual) const;
    /// Replaces a node that the game lacks by one that it has.
    MappedNode defined(MappedNode node, Block block) const;

    const NodeRules rules_;
    const BlockLooks looks_;
    const NodeDefinitions definitions_;
    mutable std::mutex mutex_;
    mutable boost::unordered_node_map<Block, MappedNode> nodes_;
};

} // namespace terrane
