#include "menus/edit_actions.hpp"

#include "dialogs/contents_dialog.hpp"
#include "dialogs/selection_dialogs.hpp"
#include "menus/menus.hpp"
#include "model/qt_text.hpp"
#include "tools/selection_commands.hpp"

#include <QMenuBar>
#include <ranges>

namespace terrane {

EditActions::EditActions(QMenuBar& bar, Editing& editing, WorldView& view) : QObject(&bar), editing_(editing)
{
    addEditMenu(*bar.addMenu(tr("&Edit")), view);
    addSelectionMenu(*bar.addMenu(tr("&Selection")), view);
    addToolsMenu(*bar.addMenu(tr("&Tools")));
    connect(&editing, &Editing::changed, this, &EditActions::refresh);
    connect(&editing.document(), &Document::changed, this, &EditActions::refresh);
    refresh();
}

std::function<void()> EditActions::applying(Edit (*makeEdit)(const ToolContext&))
{
    return [=, this] { editing_.change([&](const ToolContext& context) { context.apply(makeEdit(context)); }); };
}

void EditActions::addEditMenu(QMenu& menu, WorldView& view)
{
    undo = addCommand(menu, {tr("&Undo"), "Ctrl+Z", "undo"}, [this] { editing_.undo(); });
    redo = addCommand(menu, {tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo"}, [this] { editing_.redo(); });
    menu.addSeparator();
    cut = addCommand(menu, {tr("Cu&t"), "Ctrl+X", "cut"}, [this] { editing_.copy(true); });
    copy = addCommand(menu, {tr("&Copy"), "Ctrl+C", "copy"}, [this] { editing_.copy(false); });
    paste = addCommand(menu, {tr("&Paste"), "Ctrl+V", "paste"}, [this] { editing_.paste(); });
    clear = addCommand(menu, {tr("&Delete"), "Del; Backspace", "delete", tr("Fill the selection with air")},
                       applying(clearSelection));
    addCommand(
        menu, {tr("Si&gn or Container…"), "T", nullptr, tr("Edit the text or the items of the block under the cursor")},
        [this, &view] {
            if (const std::optional<RayHit> hit = view.lookedAt())
                editing_.readContents(hit->voxel);
        });
    connect(&editing_, &Editing::contentsRead, this,
            [this, &view](glm::ivec3 voxel, Block block, const BlockContents& contents) {
                askForContents(editing_, view.window(), voxel, block, contents);
            });
    menu.addSeparator();

    const auto turnBy = [this](Orientation by) {
        editing_.change([&](ToolContext& context) {
            if (context.paste)
                context.paste->turn(by);
        });
    };
    turn = addCommand(menu, {tr("Tur&n Paste or Block"), "R", "turn", tr("A quarter turn clockwise")}, [=, this] {
        if (editing_.floatingPaste())
            turnBy({1, false});
        else
            editing_.change(
                [this](const ToolContext& context) { context.turnHeldBlock(editing_.toolbox()->pointer()); });
    });
    mirror = addCommand(menu, {tr("&Mirror Paste"), "M", "mirror", tr("Swap its left and right, as you see it")},
                        [=, &view] { turnBy({static_cast<int>(std::lround(view.camera().yaw / 90) & 1) * 2, true}); });
    // Enter and Esc are the view's own keys, so that fields and lists keep theirs.
    placePaste = addCommand(menu, {tr("P&lace Paste\tEnter")}, [this] { editing_.use(&Toolbox::placePaste); });
    dropGhost = addCommand(menu, {tr("C&ancel Paste\tEsc")}, [this] { editing_.use(&Toolbox::cancel); });
    for (QAction* action : {turn, mirror, placePaste, dropGhost})
        action->setIconText(action->iconText().section(' ', 0, 0));
}

void EditActions::addSelectionMenu(QMenu& menu, WorldView& view)
{
    fill = addCommand(menu, {tr("&Fill"), "Ctrl+F", nullptr, tr("Fill the selection with the chosen blocks")},
                      applying(fillSelection));
    replace = addCommand(menu, {tr("&Replace…"), "Ctrl+R", nullptr, tr("Change some kinds of block into others")},
                         [this, &view] { askToReplace(editing_, view); });
    restore =
        addCommand(menu, {tr("Rest&ore"), "Shift+Del", nullptr, tr("Remove edits, and bring back the generated land")},
                   applying(restoreSelection));
    menu.addSeparator();
    move = addCommand(menu, {tr("&Move"), "G", nullptr, tr("Move, turn or mirror the selected blocks")},
                      [this] { editing_.moveSelection(); });
    stack = addCommand(menu, {tr("&Stack…"), "Ctrl+D", nullptr, tr("Repeat the selection beside itself")},
                       [this, &view] { askToStack(editing_, view); });
    count = addCommand(menu, {tr("&Count Blocks"), "Ctrl+I"}, [this] { editing_.count(); });
    count->setIconText(tr("Count"));
    menu.addSeparator();
    anchor = addCommand(
        menu, {tr("&Anchor"), "Ctrl+K", nullptr, tr("Make the edits in the selection rise and sink with the ground")},
        [this] { editing_.change(anchorSelection); });
    release = addCommand(
        menu, {tr("Re&lease"), "Ctrl+Shift+K", nullptr, tr("Fix the anchored pieces that the selection touches")},
        [this] { editing_.change(releaseSelection); });
    menu.addSeparator();
    deselect = addCommand(menu, {tr("&Deselect"), "Ctrl+Shift+A"},
                          [this] { editing_.change([](ToolContext& context) { context.selection.reset(); }); });
    connect(&editing_, &Editing::counted, this, [this, &view](const Box& box, const BlockCount& counted) {
        showCount(view.window(), box, counted, editing_.document().snapshot().generator->looks());
    });
}

void EditActions::addToolsMenu(QMenu& menu)
{
    for (const ToolType* type : toolTypes) {
        const QByteArray key = tools.size() < 9 ? QByteArray::number(tools.size() + 1) : "";
        QAction* action = addCommand(menu, {tr(type->name), key.constData(), type->icon, tr(type->help)},
                                     [=, this] { editing_.use([&](Toolbox& toolbox) { toolbox.choose(*type); }); });
        action->setCheckable(true);
        if (type->shortName)
            action->setIconText(tr(type->shortName));
        tools.append(action);
    }
    menu.addSeparator();
    addCommand(menu, {tr("Next &Mode"), "X"}, [this] { editing_.use(&Toolbox::nextMode); });
    const auto adjustBy = [this](int steps) { editing_.use([&](Toolbox& toolbox) { toolbox.adjust(steps); }); };
    addCommand(menu, {tr("&Larger"), "]; +"}, [=] { adjustBy(1); });
    addCommand(menu, {tr("Sm&aller"), "[; -"}, [=] { adjustBy(-1); });
}

void EditActions::refresh()
{
    const Session* session = editing_.document().session();
    const History& history = editing_.document().snapshot().state.history;
    const bool floats = editing_.floatingPaste().has_value();
    const bool busy = session != nullptr && (session->pending() > 0 || floats || editing_.toolbox()->isDragging());
    undo->setEnabled(history.undoSteps > 0 || busy);
    redo->setEnabled(history.redoSteps > 0 || busy);
    undo->setText(tr("&Undo %1").arg(plainMenuText(toQt(history.undoLabel))));
    redo->setText(tr("&Redo %1").arg(plainMenuText(toQt(history.redoLabel))));
    paste->setEnabled(session != nullptr);
    for (QAction* action : {cut, copy, clear, fill, replace, restore, move, stack, count, anchor, release, deselect})
        action->setEnabled(editing_.selection() && !floats);
    turn->setEnabled(session != nullptr);
    for (QAction* action : {mirror, placePaste, dropGhost})
        action->setEnabled(floats);
    for (const auto [action, type] : std::views::zip(tools, toolTypes))
        action->setChecked(!floats && type == editing_.chosen());
}

} // namespace terrane
