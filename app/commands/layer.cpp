#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/layer_report.hpp"
#include "commands/values.hpp"
#include "edit/layers.hpp"

namespace terrane {

Runner defineLayer(Arguments arguments)
{
    const auto folder = arguments.world();
    arguments.subcommand("list", "List the layers, from the bottom up");
    using Operation = std::function<Result<Change>(World&, const std::string& name)>;
    std::vector<std::tuple<Arguments, Arguments::Parsed<std::string>, Operation>> operations;
    const auto define = [&](const char* command, const char* help) {
        Arguments defined = arguments.subcommand(command, help);
        return std::pair(defined, defined.required("NAME", "", "The layer's name"));
    };
    const auto offer = [&](const auto& defined, const Operation& operation) {
        operations.emplace_back(defined.first, defined.second, operation);
    };
    offer(define("add", "Add a layer on top"), addLayer);
    offer(define("hide", "Hide a layer, and keep its voxels"), std::bind_back(showLayer, false));
    offer(define("show", "Show a hidden layer"), std::bind_back(showLayer, true));
    auto rename = define("rename", "Give a layer another name");
    offer(rename, [newName = rename.first.required("NEW_NAME", "", "Its new name")](
                      World& world, const std::string& name) { return renameLayer(world, name, *newName); });
    auto move = define("move", "Move a layer up or down");
    offer(move, [place = move.first.required("--to", "N", "Its place, from 1 at the bottom")](World& world,
                                                                                              const std::string& name) {
        return moveLayer(world, name, parseInteger("--to", *place, 1, std::numeric_limits<int>::max()) - 1);
    });
    offer(define("merge", "Merge a layer into the one beneath"), std::bind_back(mergeLayerDown, JobControl()));
    offer(define("delete", "Delete a layer and its voxels"), std::bind_back(deleteLayer, JobControl()));

    return [=](Context& context) {
        const auto run = [&] {
            for (const auto& [command, name, operation] : operations)
                if (command.given()) {
                    World world = orAbort(World::open(*folder));
                    return orAbort(operation(world, *name)).state;
                }
            return orAbort(orAbort(WorldReader::open(*folder, WorldReader::View::Snapshot))->state());
        };
        const Layers layers = run().layers;
        context.report({{"layers", describe(layers)}}, joined(layers | std::views::transform(labelOf), "\n"));
    };
}

} // namespace terrane
