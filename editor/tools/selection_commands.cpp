#include "tools/selection_commands.hpp"

#include "edit/extraction.hpp"
#include "edit/replace.hpp"

namespace terrane {
namespace {

Box selectedBox(const Workspace& workspace)
{
    if (!workspace.selection)
        throwError("nothing is selected; drag a box with the Select tool first");
    return *workspace.selection;
}

} // namespace

Edit fillSelection(const Workspace& workspace)
{
    return fillShape("Fill", Shape::box(selectedBox(workspace)), workspace.mix(), workspace.mask());
}

Edit replaceInSelection(const Workspace& workspace, std::string_view from, std::string_view with)
{
    Mask mask = workspace.mask();
    mask.blocks = valueOrThrow(BlockFilter::parse(from, workspace.ownBlocks()));
    return replaceInShape(Shape::box(selectedBox(workspace)), valueOrThrow(Mix::parse(with, workspace.ownBlocks())),
                          mask);
}

Edit clearSelection(const Workspace& workspace)
{
    return fillShape("Delete", Shape::box(selectedBox(workspace)), Mix(), workspace.mask());
}

Edit restoreSelection(const Workspace& workspace)
{
    return restoreShape(Shape::box(selectedBox(workspace)), workspace.mask());
}

Edit stackSelection(const Workspace& workspace, glm::ivec3 direction, int copies, bool withAir)
{
    Mask mask = workspace.mask();
    mask.within.reset(); // every copy lies outside it
    return stackBox(selectedBox(workspace), direction, copies, withAir, mask);
}

void anchorSelection(const Workspace& workspace)
{
    workspace.session.submit(
        std::bind_back(anchorBox, selectedBox(workspace), workspace.options.anchor, workspace.layer), "Anchor");
}

void releaseSelection(const Workspace& workspace)
{
    workspace.session.submit(std::bind_back(releaseBox, selectedBox(workspace)), "Release");
}

void copySelection(const Workspace& workspace, bool cuts, std::function<void(std::shared_ptr<const Clip>)> done)
{
    const Box box = selectedBox(workspace);
    if (!cuts) {
        workspace.session.read("Copy", [box, done = std::move(done)](WorldReader& reader, const Generator& generator,
                                                                     const JobControl& job) {
            WorldVoxels world(generator, reader, job.stop);
            done(std::make_shared<const Clip>(Clip::copyOf(world, box, job)));
        });
        return;
    }
    const auto cut = [box, mask = workspace.mask(), layer = workspace.layer,
                      done = std::move(done)](const EditContext& context) {
        std::shared_ptr<const Clip> taken;
        Change change = valueOrThrow(applyEdit(
            context, cutBox(box, mask, [&](std::shared_ptr<const Clip> clip) { taken = std::move(clip); }), layer));
        done(taken);
        return change;
    };
    workspace.session.submit(cut, "Cut");
}

void countSelection(const Workspace& workspace, std::function<void(BlockCount)> done)
{
    workspace.session.read("Count", [box = selectedBox(workspace), done = std::move(done)](
                                        WorldReader& reader, const Generator& generator, const JobControl& job) {
        done(valueOrThrow(countBlocks(generator, reader, box, job.threads, [&](double share) { job.report(share); })));
    });
}

} // namespace terrane
