#include "commands/command.hpp"
#include "commands/values.hpp"
#include "world/world.hpp"

namespace terrane {
namespace {

Runner defineTravel(Arguments arguments, Result<Change> (World::*travel)(int))
{
    const auto folder = arguments.world();
    const auto stepsText = arguments.withDefault("--steps", "N", "1", "How many");
    return [=](Context& context) {
        const int steps = parseInteger("--steps", *stepsText, 1, std::numeric_limits<int>::max());
        World world = orAbort(World::open(*folder));
        const History history = orAbort((world.*travel)(steps)).state.history;
        context.report({{"undo_steps", history.undoSteps}, {"redo_steps", history.redoSteps}},
                       std::format("Now {} to undo, and {} to redo", history.undoSteps, history.redoSteps));
    };
}

} // namespace

Runner defineUndo(Arguments arguments)
{
    return defineTravel(arguments, &World::undo);
}
Runner defineRedo(Arguments arguments)
{
    return defineTravel(arguments, &World::redo);
}

} // namespace terrane
