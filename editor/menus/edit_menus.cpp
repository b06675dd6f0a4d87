#include "dialogs/contents_dialog.hpp"
#include "dialogs/selection_dialogs.hpp"
#include "menus/menus.hpp"
#include "operations/operation.hpp"
#include "tools/selection_commands.hpp"

namespace terrane {
namespace {

/// Describes the action for an operation, which has the operation's id and help.
ActionSpec operationAction(const char* id, const QString& text, const char* keys, const char* icon = nullptr)
{
    return {id, text, keys, icon, toQt(operationNamed(id).help)};
}

/// Builds the Edit and Selection menus, and enables each action while it applies.
class EditMenus : public QObject {
public:
    EditMenus(QMenuBar& menus, const WindowContext& ui)
        : QObject(&menus), editing_(ui.model.editing), icons_(ui.model.icons), view_(ui.view), actions_(ui.actions)
    {
        addEditMenu(*menus.addMenu(tr("&Edit")));
        addSelectionMenu(*menus.addMenu(tr("&Selection")));

        connect(&editing_, &Editing::changed, this, &EditMenus::refresh);
        connect(&ui.model.document, &Document::changed, this, &EditMenus::refresh);
        refresh();
    }

private:
    void addEditMenu(QMenu& menu);
    void addSelectionMenu(QMenu& menu);

    void refresh();

    std::function<void()> applying(Edit (*makeEdit)(const ToolContext&))
    {
        return [=, this] { editing_.change([&](const ToolContext& context) { context.apply(makeEdit(context)); }); };
    }

    Editing& editing_;
    BlockIcons& icons_;
    WorldView& view_;
    ActionRegistry& actions_;
    QAction *undo_ = nullptr, *redo_ = nullptr;
    QList<QAction*> needingWorld_, needingSelection_, needingPaste_;
};

void EditMenus::addEditMenu(QMenu& menu)
{
    undo_ = actions_.add(menu, {"edit.undo", tr("&Undo"), "Ctrl+Z", "undo"}, [this] { editing_.undo(); });
    redo_ = actions_.add(menu, {"edit.redo", tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo"}, [this] { editing_.redo(); });
    menu.addSeparator();
    needingSelection_ += actions_.add(menu, {"edit.cut", tr("Cu&t"), "Ctrl+X", "cut"}, [this] { editing_.copy(true); });
    needingSelection_ +=
        actions_.add(menu, {"edit.copy", tr("&Copy"), "Ctrl+C", "copy"}, [this] { editing_.copy(false); });
    needingWorld_ += actions_.add(menu, {"edit.paste", tr("&Paste"), "Ctrl+V", "paste"}, [this] { editing_.paste(); });
    actions_.add(menu, {"selection.delete", tr("&Delete"), "Del; Backspace", "delete", tr("Delete what is selected")},
                 [this] {
                     if (editing_.toolbox().canRemove())
                         editing_.use(&Toolbox::remove);
                     else
                         applying(clearSelection)();
                 });
    actions_.add(menu,
                 {"edit.contents", tr("Si&gn or Container…"), "T", nullptr,
                  tr("Edit the text or the items of the block under the cursor")},
                 [this] {
                     if (const std::optional<RayHit> hit = view_.input().lookedAt())
                         editing_.readContents(hit->voxel);
                 });
    connect(&editing_, &Editing::contentsRead, this,
            [this](glm::ivec3 voxel, Block block, const BlockContents& contents) {
                askForContents(editing_, view_.window(), voxel, block, contents);
            });
    menu.addSeparator();

    const auto turn = [this](ToolContext& context) {
        if (context.paste)
            context.paste->turn({1, false});
        else
            context.turnHeldBlock(editing_.toolbox().pointer());
    };
    const auto mirror = [this](ToolContext& context) {
        if (context.paste)
            context.paste->turn({static_cast<int>(std::lround(view_.camera().yaw / 90) & 1) * 2, true});
    };
    needingWorld_ +=
        actions_.add(menu, {"edit.turn", tr("Tur&n Paste or Block"), "R", "turn", tr("A quarter turn clockwise")},
                     [=, this] { editing_.change(turn); });
    needingPaste_ = {
        actions_.add(menu,
                     {"edit.mirror", tr("&Mirror Paste"), "M", "mirror", tr("Swap its left and right, as you see it")},
                     [=, this] { editing_.change(mirror); }),
        // Enter and Esc are the view's own keys, so that fields and lists keep theirs.
        actions_.add(menu, {"edit.placePaste", tr("P&lace Paste\tEnter")}, [this] { editing_.use(&Toolbox::confirm); }),
        actions_.add(menu, {"edit.cancelPaste", tr("C&ancel Paste\tEsc")}, [this] { editing_.use(&Toolbox::cancel); })};
    for (QAction* action : needingPaste_ + QList{actions_["edit.turn"]})
        action->setIconText(action->iconText().section(' ', 0, 0));
}

void EditMenus::addSelectionMenu(QMenu& menu)
{
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& handler) {
        needingSelection_ += actions_.add(menu, spec, handler);
    };
    add(operationAction("edit.fill", tr("&Fill"), "Ctrl+F"), applying(fillSelection));
    add(operationAction("edit.replace", tr("&Replace…"), "Ctrl+R"), [this] { askToReplace(editing_, view_); });
    add(operationAction("selection.restore", tr("Rest&ore"), "Shift+Del"), applying(restoreSelection));
    menu.addSeparator();
    add({"selection.move", tr("&Move"), "G", nullptr, tr("Move, turn or mirror the selected blocks")},
        [this] { editing_.moveSelection(); });
    add(operationAction("selection.stack", tr("&Stack…"), "Ctrl+D"), [this] { askToStack(editing_, view_); });
    add({"selection.count", tr("&Count Blocks"), "Ctrl+I"}, [this] { editing_.count(); });
    actions_["selection.count"]->setIconText(tr("Count"));
    menu.addSeparator();
    add(operationAction("selection.anchor", tr("&Anchor"), "Ctrl+K"), [this] { editing_.change(anchorSelection); });
    add(operationAction("selection.release", tr("Re&lease"), "Ctrl+Shift+K"),
        [this] { editing_.change(releaseSelection); });
    menu.addSeparator();
    add({"selection.deselect", tr("&Deselect"), "Ctrl+Shift+A"},
        [this] { editing_.change([](ToolContext& context) { context.selection.reset(); }); });
    connect(&editing_, &Editing::counted, this,
            [this](const Box& box, const BlockCount& counted) { showCount(view_.window(), box, counted, icons_); });
}

void EditMenus::refresh()
{
    const Document& document = editing_.document();
    const History& history = document.snapshot().state.history;
    const bool isPasting = editing_.floatingPaste().has_value();
    const bool isBusy = document.hasPendingWork() || editing_.toolbox().hasUnfinished();
    undo_->setEnabled(history.undoSteps > 0 || isBusy);
    redo_->setEnabled(history.redoSteps > 0 || isBusy);
    const auto shortened = [this](const std::string& label) {
        return plainMenuText(view_.fontMetrics().elidedText(toQt(label), Qt::ElideRight, 320));
    };
    undo_->setText(tr("&Undo %1").arg(shortened(history.undoLabel)));
    redo_->setText(tr("&Redo %1").arg(shortened(history.redoLabel)));
    for (QAction* action : needingWorld_)
        action->setEnabled(document.isOpen());
    for (QAction* action : needingSelection_)
        action->setEnabled(editing_.selection() && !isPasting);
    // A selection that a tool for the landscape does not show must not be cleared by one Backspace too many.
    actions_["selection.delete"]->setEnabled(editing_.toolbox().canRemove() ||
                                             (editing_.selection() && !isPasting && !editing_.chosen().worksOnMap));
    for (QAction* action : needingPaste_)
        action->setEnabled(isPasting);
}

} // namespace

void addEditMenus(QMenuBar& menus, const WindowContext& ui)
{
    new EditMenus(menus, ui);
}

} // namespace terrane
