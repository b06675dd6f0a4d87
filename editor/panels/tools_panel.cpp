#include "panels/tools_panel.hpp"

#include "edit/sculpt.hpp"
#include "widgets/option_form.hpp"

#include <QApplication>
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

QList<std::pair<QString, QString>> biomesOnOffer(const Document& document)
{
    QList<std::pair<QString, QString>> biomes;
    if (document.session())
        for (const Biome& biome : document.snapshot().generator->biomes()) {
            const QString name = toQt(biome.id).section(':', -1).replace('_', ' ');
            biomes.append({toQt(biome.id), name.left(1).toUpper() + name.mid(1)});
        }
    std::ranges::sort(biomes, {}, &std::pair<QString, QString>::second);
    return biomes;
}

void addPadOption(OptionForm& page)
{
    page.addCheck("padded", ToolsPanel::tr("With a level pad"), optionAt(&ToolOptions::anchor, &AnchorOptions::padded));
    page.explain(
        ToolsPanel::tr("Levels the ground under an anchored piece and clears it of trees, whatever the land becomes."));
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
        QToolButton* button = addGridButton(*grid, 5);
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({24, 24});
    }
    layout->addLayout(grid);

    addPage(&placeTool).addNote(tr("Places single blocks. Choose them in the Blocks panel."));
    addPage(&breakTool).addNote(tr("Breaks single blocks."));
    addPage(&eyedropper).addNote(tr("Takes a block from the world. A middle-click does so in any tool."));
    addBrushPages();
    addLandPage();
    addShapePage();
    addFloodPage();
    addSelectPage(actions);
    addGhostPage(actions);
    layout->addStretch();
    addMask();
}

OptionForm& ToolsPanel::addPage(const ToolType* tool)
{
    auto* page = new OptionForm(editing_);
    widget()->layout()->addWidget(page);
    const auto refresh = [=, this] {
        const bool shows = editing_.floatingPaste() ? tool == nullptr : tool == editing_.chosen();
        // Qt would hand the focus to the next field, and the next key for a tool would be typed into the mask.
        if (!shows && page->isAncestorOf(QApplication::focusWidget()))
            Q_EMIT focusReleased();
        page->setVisible(shows);
    };
    connect(&editing_, &Editing::changed, page, refresh);
    refresh();
    return *page;
}

void ToolsPanel::addBrushPages()
{
    const auto addTip = [](OptionForm& page, const char* name, auto... path) {
        page.addChoice<BrushTip::Kind>({{"sphere", tr("Sphere")}, {"box", tr("Cube")}, {"cylinder", tr("Cylinder")}},
                                       optionAt(path..., &BrushTip::kind));
        page.addNumber(name, tr("Radius"), {1, BrushTip::maxRadius}, optionAt(path..., &BrushTip::radius));
    };
    OptionForm& brush = addPage(&brushTool);
    brush.addChoice<BrushOptions::Mode>({{"add", tr("Add")},
                                         {"erase", tr("Erase")},
                                         {"paint", tr("Paint")},
                                         {"smooth", tr("Smooth")},
                                         {"roughen", tr("Rough")}},
                                        optionAt(&ToolOptions::brush, &BrushOptions::mode));
    addTip(brush, "brushRadius", &ToolOptions::brush, &BrushOptions::tip);
    brush.addNumber("strength", tr("Strength"), {1, strongestSculpting},
                    optionAt(&ToolOptions::brush, &BrushOptions::strength));
    brush.showWhen([this] { return editing_.options().brush.mode >= BrushOptions::Mode::Smooth; });

    OptionForm& restore = addPage(&restoreTool);
    addTip(restore, "restoreRadius", &ToolOptions::restore);
    restore.addNote(tr("Removes the edits of every visible layer."));
}

void ToolsPanel::addLandPage()
{
    using Mode = LandOptions::Mode;
    const LandOptions& land = editing_.options().land;
    const auto landOption = [](auto member) { return optionAt(&ToolOptions::land, member); };
    const auto response = [](auto member) {
        return [=](ToolOptions& options) -> auto& { return options.land.response().*member; };
    };
    OptionForm& page = addPage(&landTool);
    page.addChoice<Mode>({{"raise", tr("Raise")},
                          {"lower", tr("Lower")},
                          {"flatten", tr("Flatten")},
                          {"smooth", tr("Smooth")},
                          {"erase", tr("Erase")},
                          {"biome", tr("Biome")},
                          {"paint", tr("Surface")},
                          {"plant", tr("Plant")},
                          {"fell", tr("Clear")}},
                         landOption(&LandOptions::mode));
    page.addList(
        "biome", tr("Biome"), [this] { return biomesOnOffer(editing_.document()); }, landOption(&LandOptions::biome));
    page.showWhen([&land] { return land.mode == Mode::Biome; });
    page.addNumber("landRadius", tr("Radius"), {LandBrush::smallestRadius, LandBrush::largestRadius, "m"},
                   landOption(&LandOptions::radius));
    page.addNumber("rise", tr("Strength"), {1, LandOptions::maxRise, "m"}, landOption(&LandOptions::rise));
    page.showWhen([&land] { return land.isMeasuredInMetres(); });
    page.addNumber("landStrength", tr("Strength"), {1, 100, "%"}, response(&LandOptions::BrushResponse::strength));
    page.showWhen([&land] { return !land.isMeasuredInMetres(); });
    page.addNumber("falloff", tr("Falloff"), {0, 100, "%"}, response(&LandOptions::BrushResponse::falloff));
    page.explain(tr("The part of the radius over which the brush fades."));
    page.addNumber("roughness", tr("Roughness"), {0, 100, "%"}, response(&LandOptions::BrushResponse::roughness));
    page.explain(tr("Ridges and valleys, and a ragged edge."));
    page.addCheck("hasLevel", tr("To a set height"), landOption(&LandOptions::hasLevel));
    page.explain(tr("Otherwise to that of the ground where the stroke starts."));
    page.showWhen([&land] { return land.mode == Mode::Flatten; });
    page.addNumber("landLevel", tr("Height"), {HeightRange::lowest, HeightRange::highest},
                   landOption(&LandOptions::level));
    page.showWhen([&land] { return land.mode == Mode::Flatten && land.hasLevel; });
    page.addNote(tr("Paints the block that is chosen in the Blocks panel, or the commonest of a mix."));
    page.showWhen([&land] { return land.mode == Mode::Surface; });
    page.addNote(tr("This generator does not follow landscape guides: its columns are shifted and recoloured, and its "
                    "trees stay as they are."));
    page.showWhen([this] {
        return editing_.document().session() != nullptr && !editing_.document().snapshot().generator->guideReach();
    });
}

void ToolsPanel::addShapePage()
{
    const ShapeOptions& shape = editing_.options().shape;
    OptionForm& page = addPage(&shapeTool);
    page.addChoice<ShapeOptions::Kind>({{"box", tr("Box")},
                                        {"hollow", tr("Hollow box")},
                                        {"walls", tr("Walls")},
                                        {"sphere", tr("Sphere")},
                                        {"cylinder", tr("Cylinder")},
                                        {"line", tr("Line")}},
                                       optionAt(&ToolOptions::shape, &ShapeOptions::kind));
    page.addNumber("shapeHeight", tr("Height"), {1, ShapeOptions::maxHeight},
                   shapeOptionAt(&ShapeOptions::Build::height));
    page.explain(tr("From where the drag starts. When carving, the depth."));
    page.showWhen([&shape] { return shape.hasHeight(); });
    page.addCheck("hollow", tr("Hollow"), shapeOptionAt(&ShapeOptions::Build::hollow));
    page.showWhen([&shape] { return shape.isRound(); });
    page.addNumber("thickness", tr("Thickness"), {1, ShapeOptions::maxThickness},
                   shapeOptionAt(&ShapeOptions::Build::thickness));
    page.showWhen([&shape] { return shape.hasThickness(); });
    page.addCheck("hasFoundation", tr("Down to the ground"), shapeOptionAt(&ShapeOptions::Build::hasFoundation));
    page.explain(tr("Leaves no gap beneath it on a slope, where the ground is within %1 m.").arg(deepestFoundation));
    page.showWhen([&shape] { return shape.hasHeight(); });
}

void ToolsPanel::addFloodPage()
{
    OptionForm& page = addPage(&floodTool);
    page.addChoice<Flood>({{"pour", tr("Fill")}, {"recolour", tr("Replace")}, {"drain", tr("Drain")}},
                          optionAt(&ToolOptions::flood, &FloodOptions::kind));
    page.addNumber("reach", tr("Reach"), {1, longestFloodReach}, optionAt(&ToolOptions::flood, &FloodOptions::reach));
    page.addNote(tr("It stops this many metres from where you click."));
}

void ToolsPanel::addSelectPage(const EditActions& actions)
{
    OptionForm& page = addPage(&selectTool);
    const auto addCorner = [&](const char* name, const QString& label, glm::ivec3 Box::* corner) {
        page.addVoxel(
            name, label, [=, this] { return editing_.selection().value_or(terrane::Box()).*corner; },
            [=](ToolContext& context, glm::ivec3 voxel) {
                // A corner that passes the other one takes it along.
                auto box = context.selection.value_or(terrane::Box{voxel, voxel}).joinedWith({voxel, voxel});
                box.*corner = voxel;
                context.select(box);
            });
    };
    addCorner("from", tr("From"), &Box::min);
    addCorner("to", tr("To"), &Box::max);
    page.addCommands({actions.fill, actions.replace, actions.clear, actions.move, actions.stack, actions.restore,
                      actions.copy, actions.cut, actions.count, actions.anchor, actions.release},
                     4);
    page.addCheck("withLand", tr("Anchor its land and air too"),
                  optionAt(&ToolOptions::anchor, &AnchorOptions::withLand));
    addPadOption(page);
}

void ToolsPanel::addGhostPage(const EditActions& actions)
{
    const auto placement = [this] { return editing_.floatingPaste().value_or(FloatingPaste()).placement; };
    OptionForm& page = addPage(nullptr);
    page.addVoxel(
        "corner", tr("Corner"), [=] { return placement().corner; },
        [](ToolContext& context, glm::ivec3 voxel) {
            if (context.paste) {
                context.paste->placement.corner = voxel;
                context.paste->pinned = true;
            }
        });
    page.addCheck(
        "withAir", tr("Paste air too"), [=] { return placement().withAir; },
        [](ToolContext& context, bool checked) {
            if (context.paste)
                context.paste->placement.withAir = checked;
        });
    page.addCheck("anchorsPastes", tr("Anchor to the ground"), optionAt(&ToolOptions::anchorsPastes));
    page.explain(tr("It will rise and sink with the ground under its centre."));
    addPadOption(page);
    page.showWhen([this] { return editing_.options().anchorsPastes; });
    page.addCommands({actions.turn, actions.mirror, actions.placePaste, actions.dropGhost}, 2);
}

void ToolsPanel::addMask()
{
    auto* group = new QGroupBox(tr("Mask: change only"));
    auto* form = new OptionForm(editing_);
    auto* rows = new QVBoxLayout(group);
    rows->addWidget(form);
    widget()->layout()->addWidget(group);
    connect(&editing_, &Editing::changed, group,
            [=, this] { group->setVisible(editing_.chosen() != &landTool || editing_.floatingPaste()); });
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
