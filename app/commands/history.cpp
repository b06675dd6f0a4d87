#include "commands/command.hpp"
#include "operations/values.hpp"
#include "world/world.hpp"

namespace terrane {
namespace {

Runner defineUndoRedo(Arguments arguments, bool backward)
{
    const auto folder = arguments.world();
    const auto stepsText = arguments.withDefault("--steps", "N", "1", "How many");
    return [=](Context& context) {
        const int steps = parseInteger("--steps", *stepsText, 1, std::numeric_limits<int>::max());
        World world = context.open(*folder);
        const WorldState before = world.state();
        const Change change = valueOrThrow(backward ? world.undo(steps) : world.redo(steps));
        context.commit(world, before, change);
        const History& history = change.state.history;
        context.report({{"undo_steps", history.undoSteps}, {"redo_steps", history.redoSteps}},
                       std::format("Now {} to undo, and {} to redo", history.undoSteps, history.redoSteps));
    };
}

} // namespace

Runner defineUndo(Arguments arguments)
{
    return defineUndoRedo(arguments, true);
}
Runner defineRedo(Arguments arguments)
{
    return defineUndoRedo(arguments, false);
}

} // namespace terrane
