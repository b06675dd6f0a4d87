#include "commands/command.hpp"
#include "commands/values.hpp"
#include "edit/fill.hpp"

namespace terrane {

Runner defineEdit(Arguments arguments)
{
    const auto folder = arguments.world();
    Arguments fill = arguments.subcommand("fill", "Write one block into every voxel of a box");
    const auto boxText = fill.required("--box", boxForm, "Inclusive, with corners in any order");
    const auto blockText = fill.required("--block", "STATE", "Such as stone, air, oak_log[axis=x] or color:#ff9900");
    const auto layer = fill.optional("--layer", "NAME", "Instead of the top visible layer");
    return [=](Context& context) {
        const Box box = parseBox(*boxText);
        const Block block = orAbort(Block::parse(*blockText));
        World world = orAbort(World::open(*folder));
        orAbort(fillBox(world, box, block, layer->value_or(""), Context::progress("Filling")));
        context.report({{"changed", box.volume()}}, std::format("Wrote {} of {}", box.volume(), block.state()));
    };
}

} // namespace terrane
