#include "tools/selection_commands.hpp"

namespace terrane {
namespace {

Box selectedBox(const Workspace& workspace)
{
    if (!workspace.selection)
        abortWith("nothing is selected; drag a box with the Select tool first");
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
    mask.blocks = orAbort(BlockFilter::parse(from));
    return fillShape("Replace", Shape::box(selectedBox(workspace)), orAbort(Mix::parse(with)), mask);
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
    const auto copy = [box = selectedBox(workspace), layer = workspace.layer, cuts,
                       done = std::move(done)](const Workbench& bench) {
        WorldVoxels world(bench.generator, bench.world.reader(), bench.job.stop);
        const auto clip = std::make_shared<const Clip>(Clip::copyOf(world, box, bench.job.stage(0, cuts ? 2 : 1)));
        Change change = cuts ? orAbort(applyEdit({bench.world, bench.generator, bench.job.stage(1, 2)},
                                                 fillShape("Cut", Shape::box(box), Mix()), layer))
                             : bench.world.unchanged();
        done(clip);
        return change;
    };
    workspace.session.submit(copy, cuts ? "Cut" : "Copy");
}

void countSelection(const Workspace& workspace, std::function<void(BlockCount)> done)
{
    const auto count = [box = selectedBox(workspace), done = std::move(done)](const Workbench& bench) {
        done(orAbort(countBlocks(bench.generator, bench.world.reader(), box, bench.job.threads,
                                 [&](double share) { bench.job.report(share); })));
        return bench.world.unchanged();
    };
    workspace.session.submit(count, "Count");
}

} // namespace terrane
