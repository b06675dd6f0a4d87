#include "tools/selection_commands.hpp"

#include "edit/extraction.hpp"
#include "operations/operation.hpp"

namespace terrane {
namespace {

Box selectedBox(const ToolContext& context)
{
    if (!context.selection)
        throwError(ErrorCode::Invalid, "nothing is selected; drag a box with the Select tool first");
    return *context.selection;
}

/// Adds the selection and the layer to an operation's own arguments.
OperationArguments forSelection(const ToolContext& context, OperationArguments arguments)
{
    arguments.set("box", selectedBox(context));
    arguments.set("layer", context.layer());
    return arguments;
}

Edit editSelection(std::string_view id, const ToolContext& context, OperationArguments arguments = {})
{
    arguments.set("mask", context.mask());
    return operationNamed(id).makeEdit(forSelection(context, std::move(arguments)));
}

void runOnSelection(std::string_view id, const ToolContext& context, OperationArguments arguments = {})
{
    const Operation& operation = operationNamed(id);
    context.session->submit(
        std::bind_back(std::bind_front(&Operation::run, &operation), forSelection(context, std::move(arguments))),
        operation.label);
}

} // namespace

Edit fillSelection(const ToolContext& context)
{
    return editSelection("edit.fill", context, {{"block", context.mix()}});
}

Edit replaceInSelection(const ToolContext& context, std::string_view from, std::string_view with)
{
    return editSelection("edit.replace", context,
                         {{"from", valueOrThrow(BlockFilter::parse(from, context.ownBlocks()))},
                          {"block", valueOrThrow(Mix::parse(with, context.ownBlocks()))}});
}

Edit clearSelection(const ToolContext& context)
{
    return editSelection("selection.delete", context);
}

Edit restoreSelection(const ToolContext& context)
{
    return editSelection("selection.restore", context);
}

Edit stackSelection(const ToolContext& context, glm::ivec3 direction, int copies, bool withAir)
{
    return editSelection("selection.stack", context, {{"step", direction}, {"copies", copies}, {"with_air", withAir}});
}

void anchorSelection(const ToolContext& context)
{
    runOnSelection("selection.anchor", context,
                   {{"pad", context.options.anchor.padded}, {"with_land", context.options.anchor.withLand}});
}

void releaseSelection(const ToolContext& context)
{
    runOnSelection("selection.release", context);
}

void copySelection(const ToolContext& context, bool cuts, std::function<void(std::shared_ptr<const Clip>)> done)
{
    const Box box = selectedBox(context);
    if (!cuts) {
        context.session->read("Copy", [box, done = std::move(done)](WorldReader& reader, const Generator& generator,
                                                                    const JobControl& job) {
            WorldVoxels world(generator, reader, job.stop);
            done(std::make_shared<const Clip>(copyBox(world, box, job)));
        });
        return;
    }
    const auto cut = [box, mask = context.mask(), layer = context.layer(),
                      done = std::move(done)](const EditContext& editContext) {
        std::shared_ptr<const Clip> taken;
        Change change = valueOrThrow(applyEdit(
            editContext, cutBox(box, mask, [&](std::shared_ptr<const Clip> clip) { taken = std::move(clip); }), layer));
        done(taken);
        return change;
    };
    context.session->submit(cut, "Cut");
}

void countSelection(const ToolContext& context, std::function<void(BlockCount)> done)
{
    context.session->read("Count", [box = selectedBox(context), done = std::move(done)](
                                       WorldReader& reader, const Generator& generator, const JobControl& job) {
        done(valueOrThrow(countBlocks(generator, reader, box, job.executor, [&](double share) { job.report(share); })));
    });
}

} // namespace terrane
