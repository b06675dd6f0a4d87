#include "runtime/luanti_reader.hpp"

#include "runtime/abi.hpp"

namespace terrane {
namespace {

NodeDefinition definitionOf(const TerraneNode& node)
{
    using enum NodeLight::Passage;
    const auto has = [&](int flag) { return (node.flags & flag) != 0; };
    NodeDefinition definition{
        node.content_id,
        {has(TERRANE_NODE_PASSES_LIGHT) ? Dim : Opaque, std::min<int>(node.light_source, NodeLight::maxGlow)}};
    if (has(TERRANE_NODE_PASSES_SUNLIGHT))
        definition.light.passage = Clear;
    if (has(TERRANE_NODE_FACEDIR | TERRANE_NODE_WALLMOUNTED))
        definition.turning = has(TERRANE_NODE_FACEDIR) ? Param2Kind::Facedir : Param2Kind::Wallmounted;
    return definition;
}

void copyNodes(const MapBlock& block, const LuantiReader::Arrays& out)
{
    const glm::ivec3 corner = block.position * MapBlock::side;
    const Box part = out.box.clippedTo({corner, corner + (MapBlock::side - 1)});
    const glm::ivec3 size = out.box.size();
    for (int z = part.min.z; z <= part.max.z; ++z)
        for (int y = part.min.y; y <= part.max.y; ++y) {
            int from = part.min.x - corner.x + MapBlock::side * (y - corner.y + MapBlock::side * (z - corner.z));
            std::ptrdiff_t to =
                part.min.x - out.box.min.x +
                std::ptrdiff_t{size.x} * (y - out.box.min.y + std::ptrdiff_t{size.y} * (z - out.box.min.z));
            for (int x = part.min.x; x <= part.max.x; ++x, ++from, ++to) {
                const MappedNode& node = *block.palette[block.indices[from]];
                out.contentIds[to] = node.contentId;
                out.param1[to] = block.light[from];
                out.param2[to] = node.param2;
            }
        }
}

} // namespace

LuantiReader::LuantiReader(std::shared_ptr<OpenWorld> world, std::span<const TerraneNode> nodes, std::string_view rules)
    : world_(std::move(world)), rules_(NodeRules::parse(rules))
{
    for (const TerraneNode& node : nodes)
        definitions_.emplace(&required(node.name, "name"), definitionOf(node));
    if (!definitions_.contains("air"))
        throwError(ErrorCode::Invalid, "the game's nodes lack air");
}

std::shared_ptr<LuantiReader::Converted> LuantiReader::current()
{
    const std::scoped_lock lock(mutex_);
    if (const auto snapshot = world_->snapshot(); !converted_ || converted_->snapshot != snapshot)
        // NOLINTNEXTLINE(modernize-make-shared): Its members can only be built in place.
        converted_.reset(new Converted{snapshot, NodeMap(rules_, snapshot->generator->looks(), definitions_)});
    return converted_;
}

void LuantiReader::read(const Arrays& out, const std::stop_token& stop)
{
    const std::shared_ptr<Converted> converted = current();
    const auto convert = [&](ColumnPos position) {
        const auto slice = converted->snapshot->slice(position, stop);
        for (const Patch& patch : slice->patches)
            for (const Block block : patch.blocks.palette())
                if (const MappedNode& node = converted->nodes.of(block); node.match == MappedNode::Match::Lacking)
                    world_->events.warn(std::format("the game lacks the node {}, so {} becomes {}", node.lacking,
                                                    block.name(), node.name));
        return columnOfNodes(*slice, converted->nodes);
    };
    Box box = out.box;
    box.min.z = mirroredZ(out.box.max.z);
    box.max.z = mirroredZ(out.box.min.z);
    forEachColumnIn(box, {world_->executor, {}, stop}, [&](std::size_t, ColumnPos position) {
        const auto around = Neighbourhood::around(position, [&](ColumnPos at) {
            return converted->columns.get(hash_value(at), std::bind_front(convert, at), stop);
        });
        forEachMapBlock(around, position, box, converted->nodes, [&](const MapBlock& block) { copyNodes(block, out); });
    });
}

} // namespace terrane
