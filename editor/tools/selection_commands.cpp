#include "tools/selection_commands.hpp"

#include "edit/extraction.hpp"
#include "edit/replace.hpp"

namespace terrane {
namespace {

Box selectedBox(const ToolContext& context)
{
    if (!context.selection)
        throwError(ErrorCode::Invalid, "nothing is selected; drag a box with the Select tool first");
    return *context.selection;
}

} // namespace

Edit fillSelection(const ToolContext& context)
{
    return fillShape("Fill", Shape::box(selectedBox(context)), context.mix(), context.mask());
}

Edit replaceInSelection(const ToolContext& context, std::string_view from, std::string_view with)
{
    Mask mask = context.mask();
    mask.blocks = valueOrThrow(BlockFilter::parse(from, context.ownBlocks()));
    return replaceInShape(Shape::box(selectedBox(context)), valueOrThrow(Mix::parse(with, context.ownBlocks())), mask);
}

Edit clearSelection(const ToolContext& context)
{
    return fillShape("Delete", Shape::box(selectedBox(context)), Mix(), context.mask());
}

Edit restoreSelection(const ToolContext& context)
{
    return restoreShape(Shape::box(selectedBox(context)), context.mask());
}

Edit stackSelection(const ToolContext& context, glm::ivec3 direction, int copies, bool withAir)
{
    Mask mask = context.mask();
    mask.within.reset(); // every copy lies outside the selection
    return stackBox(selectedBox(context), direction, copies, withAir, mask);
}

void anchorSelection(const ToolContext& context)
{
    context.session->submit(std::bind_back(anchorBox, selectedBox(context), context.options.anchor, context.layer),
                            "Anchor");
}

void releaseSelection(const ToolContext& context)
{
    context.session->submit(std::bind_back(releaseBox, selectedBox(context)), "Release");
}

void copySelection(const ToolContext& context, bool cuts, std::function<void(std::shared_ptr<const Clip>)> done)
{
    const Box box = selectedBox(context);
    if (!cuts) {
        context.session->read("Copy", [box, done = std::move(done)](WorldReader& reader, const Generator& generator,
                                                                    const JobControl& job) {
            WorldVoxels world(generator, reader, job.stop);
            done(std::make_shared<const Clip>(Clip::copyOf(world, box, job)));
        });
        return;
    }
    const auto cut = [box, mask = context.mask(), layer = context.layer,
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
        done(valueOrThrow(countBlocks(generator, reader, box, job.threads, [&](double share) { job.report(share); })));
    });
}

} // namespace terrane
