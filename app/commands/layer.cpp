#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/layer_report.hpp"
#include "edit/layers.hpp"

namespace terrane {

Runner defineLayer(Arguments arguments)
{
    const auto folder = arguments.world();
    const Arguments list = arguments.subcommand("list", "List the layers, from the bottom up");
    Arguments add = arguments.subcommand("add", "Add a layer on top");
    Arguments hide = arguments.subcommand("hide", "Hide a layer, and keep its voxels");
    Arguments show = arguments.subcommand("show", "Show a hidden layer");
    const auto added = add.required("NAME", "", "The layer's name");
    const auto hidden = hide.required("NAME", "", "The layer's name");
    const auto shown = show.required("NAME", "", "The layer's name");
    return [=](Context& context) {
        const auto run = [&] {
            if (list.given())
                return orAbort(orAbort(WorldReader::open(*folder, WorldReader::View::Snapshot))->state());
            World world = orAbort(World::open(*folder));
            return orAbort(add.given() ? addLayer(world, *added)
                                       : showLayer(world, show.given() ? *shown : *hidden, show.given()))
                .state;
        };
        const Layers layers = run().layers;
        context.report({{"layers", describe(layers)}}, joined(layers | std::views::transform(labelOf), "\n"));
    };
}

} // namespace terrane
