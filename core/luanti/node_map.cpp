#include "luanti/node_map.hpp"

namespace terrane {
namespace {

MappedNode mappedFrom(const LuantiNode& node, const BlockLook& look, MappedNode::Match match)
{
    return {node.name, static_cast<std::uint8_t>(node.param2),
            lightInMinetestGame(node.name).value_or(NodeLight::like(look)), match};
}

} // namespace

const MappedNode& NodeMap::of(Block block) const
{
    const std::scoped_lock lock(mutex_);
    const auto known = nodes_.find(block);
    return known != nodes_.end() ? known->second : nodes_.emplace(block, defined(choose(block), block)).first->second;
}

std::set<std::string> NodeMap::chosenBy(MappedNode::Match match) const
{
    const std::scoped_lock lock(mutex_);
    std::set<std::string> names;
    for (const auto& [block, node] : nodes_)
        if (node.match == match)
            names.insert(node.name);
    return names;
}

MappedNode NodeMap::byDefault(Block block) const
{
    using enum MappedNode::Match;
    const BlockLook look = looks_.of(block);
    const std::string_view name = block.name();
    if (const std::optional<LuantiNode> node = nodeOfSameKind(block))
        return mappedFrom(*node, look, Good);
    if (name.starts_with("minecraft:") || name.starts_with("color:") || name.starts_with("legacy:"))
        return mappedFrom(nodeThatLooksLike(block, look), look, Looks);
    const std::string_view own = name.substr(name.starts_with("luanti:") ? 7 : 0);
    return mappedFrom({std::string(own), param2Of(block)}, look, lightInMinetestGame(own) ? Good : KeptName);
}

MappedNode NodeMap::byRule(const NodeRules::Rule& rule, Block block, const MappedNode& usual) const
{
    const auto definition = definitions_.find(rule.node);
    const Param2Kind turning =
        rule.turning.value_or(definition == definitions_.end() ? param2KindOf(rule.node) : definition->second.turning);
    // The usual node already has the turns of stairs and doors, and an imported node has its own.
    const bool keepsParam2 = turning == param2KindOf(usual.name) || !block.name().starts_with("minecraft:");
    const NodeLight light = lightInMinetestGame(rule.node).value_or(usual.light);
    return {rule.node,
            static_cast<std::uint8_t>(rule.param2.value_or(keepsParam2 ? usual.param2 : param2Like(block, turning))),
            {rule.passage.value_or(light.passage), rule.glow.value_or(light.glow)}};
}

/// One node cannot stand for everything: grass would become a field of cubes, and the sea a plain.
MappedNode NodeMap::byLastRule(const NodeRules::Rule& rule, Block block, MappedNode usual) const
{
    const BlockLook look = looks_.of(block);
    if (look.form == Form::Water || (look.holdsWater() && !look.hasBulk()))
        return {"mapgen_water_source", 0, {NodeLight::Passage::Dim}};
    if (!look.hasBulk())
        return {"air", 0, {NodeLight::Passage::Clear}, MappedNode::Match::Looks};
    usual.light = {};
    return byRule(rule, block, usual);
}

MappedNode NodeMap::choose(Block block) const
{
    if (block.isAir() || block == Block::unwritten())
        return {"air", 0, {NodeLight::Passage::Clear}};
    MappedNode usual = byDefault(block);
    if (const NodeRules::Rule* rule = rules_.find(block))
        return byRule(*rule, block, usual);
    if (usual.name == "air")
        return usual;
    if (const NodeRules::Rule* rule = rules_.find(Block::parse(usual.name).value_or(block))) {
        MappedNode node = byRule(*rule, block, usual);
        node.match = usual.match == MappedNode::Match::Looks ? usual.match : node.match;
        return node;
    }
    if (rules_.otherwise)
        return byLastRule(*rules_.otherwise, block, usual);
    if (definitions_.empty() && !rules_.game.starts_with("minetest") && usual.match != MappedNode::Match::KeptName)
        usual.match = MappedNode::Match::Lacking;
    return usual;
}

MappedNode NodeMap::defined(MappedNode node, Block block) const
{
    if (definitions_.empty())
        return node;
    if (!definitions_.contains(node.name)) {
        // The last name that the game has is the best. Every game that can make a map has the two aliases.
        const BlockLook look = looks_.of(block);
        const std::string plain = look.form == Form::Water ? "mapgen_water_source" : "mapgen_stone";
        node = {.name = "air", .match = MappedNode::Match::Lacking, .lacking = node.name};
        for (const std::string& name :
             {look.hasBulk() ? plain : node.name, nodeThatLooksLike(block, look).name, byDefault(block).name})
            if (definitions_.contains(name))
                node.name = name;
    } else if (node.match == MappedNode::Match::KeptName) {
        node.match = MappedNode::Match::Good;
    }
    const NodeDefinition& definition = definitions_.at(node.name);
    node.contentId = definition.contentId;
    node.light = definition.light;
    return node;
}

} // namespace terrane
