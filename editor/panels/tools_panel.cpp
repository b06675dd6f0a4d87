#include "panels/tools_panel.hpp"

#include "edit/sculpt.hpp"
#include "panels/option_form.hpp"

#include <QGroupBox>
#include <QToolButton>

namespace terrane {
namespace {

/// Follows a path of members from the options down to one value.
template <class... Members>
auto optionAt(Members... path)
{
    return [=](ToolOptions& options) -> auto& { return (options.*....*path); };
}

auto shapeOptionAt(auto member)
{
    return [=](ToolOptions& options) -> auto& { return options.shape.build().*member; };
}

} // namespace

ToolsPanel::ToolsPanel(Editing& editing, const EditActions& actions) : editing_(editing)
{
    setWidget(new QWidget);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(widget());

    auto* grid = new QGridLayout;
    for (QAction* action : actions.tools) {
        QToolButton* button = addGridButton(*grid, 4);
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({24, 24});
    }
    layout->addLayout(grid);

    addPage(ToolKind::Place).addNote(tr("Places single blocks. Choose them in the Blocks panel."));
    addPage(ToolKind::Break).addNote(tr("Breaks single blocks."));
    addPage(ToolKind::Eyedropper).addNote(tr("Takes a block from the world. A middle-click does so in any tool."));
    addBrushPages();
    addShapePage();
    addFloodPage();
    addSelectPage(actions);
    addGhostPage(actions);
    layout->addStretch();
    addMask();
}

OptionForm& ToolsPanel::addPage(std::optional<ToolKind> tool)
{
    auto* page = new OptionForm(editing_);
    widget()->layout()->addWidget(page);
    const auto refresh = [=, this] { page->setVisible(editing_.ghost() ? !tool : tool == editing_.chosen()); };
    connect(&editing_, &Editing::changed, page, refresh);
    refresh();
    return *page;
}

void ToolsPanel::addBrushPages()
{
    const auto addTip = [](OptionForm& page, const char* name, auto... path) {
        page.addChoice<BrushTip::Kind>({{"sphere", tr("Sphere")}, {"box", tr("Cube")}, {"cylinder", tr("Cylinder")}},
                                       optionAt(path..., &BrushTip::kind));
        page.addNumber(name, tr("Radius"), BrushTip::largestRadius, optionAt(path..., &BrushTip::radius));
    };
    OptionForm& brush = addPage(ToolKind::Brush);
    brush.addChoice<BrushOptions::Mode>({{"add", tr("Add")},
                                         {"erase", tr("Erase")},
                                         {"paint", tr("Paint")},
                                         {"smooth", tr("Smooth")},
                                         {"roughen", tr("Rough")}},
                                        optionAt(&ToolOptions::brush, &BrushOptions::mode));
    addTip(brush, "brushRadius", &ToolOptions::brush, &BrushOptions::tip);
    brush.addNumber("strength", tr("Strength"), strongestSculpting,
                    optionAt(&ToolOptions::brush, &BrushOptions::strength));
    brush.showWhen([this] { return editing_.options().brush.mode >= BrushOptions::Mode::Smooth; });

    OptionForm& restore = addPage(ToolKind::Restore);
    addTip(restore, "restoreRadius", &ToolOptions::restore);
    restore.addNote(tr("Removes the edits of every visible layer."));
}

void ToolsPanel::addShapePage()
{
    const ShapeOptions& shape = editing_.options().shape;
    OptionForm& page = addPage(ToolKind::Shape);
    page.addChoice<ShapeOptions::Kind>({{"box", tr("Box")},
                                        {"hollow", tr("Hollow box")},
                                        {"walls", tr("Walls")},
                                        {"sphere", tr("Sphere")},
                                        {"cylinder", tr("Cylinder")},
                                        {"line", tr("Line")}},
                                       optionAt(&ToolOptions::shape, &ShapeOptions::kind));
    page.addNumber("shapeHeight", tr("Height"), ShapeOptions::tallest, shapeOptionAt(&ShapeOptions::Build::height));
    page.explain(tr("From where the drag starts. When carving, the depth."));
    page.showWhen([&shape] { return shape.stands(); });
    page.addCheck("hollow", tr("Hollow"), shapeOptionAt(&ShapeOptions::Build::hollow));
    page.showWhen([&shape] { return shape.isRound(); });
    page.addNumber("thickness", tr("Thickness"), ShapeOptions::thickest,
                   shapeOptionAt(&ShapeOptions::Build::thickness));
    page.showWhen([&shape] { return shape.hasThickness(); });
    page.addCheck("founded", tr("Down to the ground"), shapeOptionAt(&ShapeOptions::Build::founded));
    page.explain(tr("Leaves no gap beneath it on a slope, where the ground is within %1 m.").arg(deepestFoundation));
    page.showWhen([&shape] { return shape.stands(); });
}

void ToolsPanel::addFloodPage()
{
    OptionForm& page = addPage(ToolKind::Flood);
    page.addChoice<Flood>({{"pour", tr("Fill")}, {"recolour", tr("Replace")}, {"drain", tr("Drain")}},
                          optionAt(&ToolOptions::flood, &FloodOptions::kind));
    page.addNumber("reach", tr("Reach"), longestFloodReach, optionAt(&ToolOptions::flood, &FloodOptions::reach));
    page.addNote(tr("It stops this many metres from where you click."));
}

void ToolsPanel::addSelectPage(const EditActions& actions)
{
    OptionForm& page = addPage(ToolKind::Select);
    const auto addCorner = [&](const char* name, const QString& label, glm::ivec3 Box::* corner) {
        page.addVoxel(
            name, label, [=, this] { return editing_.selection().value_or(terrane::Box()).*corner; },
            [=](Workspace& workspace, glm::ivec3 voxel) {
                // A corner that passes the other one takes it along.
                auto box = workspace.selection.value_or(terrane::Box{voxel, voxel}).joinedWith({voxel, voxel});
                box.*corner = voxel;
                workspace.select(box);
            });
    };
    addCorner("from", tr("From"), &Box::min);
    addCorner("to", tr("To"), &Box::max);
    page.addCommands({actions.fill, actions.replace, actions.clear, actions.move, actions.stack, actions.restore,
                      actions.copy, actions.cut, actions.count},
                     3);
}

void ToolsPanel::addGhostPage(const EditActions& actions)
{
    const auto placement = [this] { return editing_.ghost().value_or(Ghost()).placement; };
    OptionForm& page = addPage(std::nullopt);
    page.addVoxel(
        "corner", tr("Corner"), [=] { return placement().corner; },
        [](Workspace& workspace, glm::ivec3 voxel) {
            if (workspace.ghost) {
                workspace.ghost->placement.corner = voxel;
                workspace.ghost->pinned = true;
            }
        });
    page.addCheck(
        "withAir", tr("Paste air too"), [=] { return placement().withAir; },
        [](Workspace& workspace, bool checked) {
            if (workspace.ghost)
                workspace.ghost->placement.withAir = checked;
        });
    page.addCommands({actions.turn, actions.mirror, actions.placeGhost, actions.dropGhost}, 2);
}

void ToolsPanel::addMask()
{
    auto* group = new QGroupBox(tr("Mask: change only"));
    auto* form = new OptionForm(editing_);
    auto* rows = new QVBoxLayout(group);
    rows->addWidget(form);
    widget()->layout()->addWidget(group);
    form->addText("maskBlocks", tr("Blocks"), tr("Any, or such as stone, dirt"),
                  optionAt(&ToolOptions::mask, &MaskOptions::blocks));
    auto* row = new QHBoxLayout;
    rows->addLayout(row);
    for (const auto& [label, test] : {std::pair(tr("Air"), &MaskOptions::onlyAir),
                                      {tr("Surface"), &MaskOptions::onlySurface},
                                      {tr("Selection"), &MaskOptions::onlySelection}}) {
        auto* cell = new OptionForm(editing_);
        cell->addCheck("mask", label, optionAt(&ToolOptions::mask, test));
        row->addWidget(cell);
    }
}

} // namespace terrane
