#include "base/text.hpp"
#include "commands/layer_report.hpp"
#include "commands/operation_commands.hpp"

namespace terrane {

Runner defineLayer(Arguments arguments)
{
    const auto folder = arguments.world();
    arguments.subcommand("list", "List the layers, from the bottom up");
    return [folder, changes = OperationCommands(arguments, "layer")](Context& context) {
        if (const auto call = changes.parse(context, *folder))
            context.edit(*folder, call->readsLand(), *call);
        const LayerReport report(*valueOrThrow(WorldReader::open(*folder, WorldReader::View::Snapshot)));
        context.report({{"layers", report.json}}, joined(report.labels, "\n"));
    };
}

} // namespace terrane
