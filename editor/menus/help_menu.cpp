#include "menus/menus.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Reads the shortcuts from the menus themselves, so that the list cannot go out of date.
void listShortcuts(QTreeWidgetItem& group, const QMenu& menu)
{
    for (QList<QAction*> actions = menu.actions(); !actions.empty();) {
        const QAction* action = actions.takeFirst();
        if (action->menu())
            actions = action->menu()->actions() + actions;
        const QString text = action->text().remove('&').remove(u'…');
        const QString keys = text.contains('\t')
                                 ? text.section('\t', 1)
                                 : QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText);
        if (!keys.isEmpty())
            new QTreeWidgetItem(&group, {text.section('\t', 0, 0), QString(keys).replace("; ", QMenu::tr(" or "))});
    }
}

void showShortcuts(const QMenuBar& bar)
{
    auto* tree = new QTreeWidget;
    tree->setObjectName("shortcuts");
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    auto* view = new QTreeWidgetItem(tree, {QMenu::tr("In the view")});
    for (const QStringList& row :
         QList<QStringList>{{QMenu::tr("Look"), QMenu::tr("Right-drag")},
                            {QMenu::tr("Fly"), QMenu::tr("W, A, S, D or the arrows")},
                            {QMenu::tr("Sink and rise"), QMenu::tr("Q and E, or Page Down and Page Up")},
                            {QMenu::tr("Change speed"), QMenu::tr("Wheel, while looking or flying")},
                            {QMenu::tr("Orbit"), QMenu::tr("Middle-drag, Ctrl+right-drag or Alt-drag")},
                            {QMenu::tr("Pan"), QMenu::tr("Shift with a middle- or right-drag")},
                            {QMenu::tr("Zoom to the cursor"), QMenu::tr("Wheel")},
                            {QMenu::tr("Pick a block"), QMenu::tr("Middle-click; with Shift it joins the mix")},
                            {QMenu::tr("Make the tool larger or smaller"), QMenu::tr("Ctrl+wheel")},
                            {QMenu::tr("Cancel or deselect"), QMenu::tr("Esc")}})
        new QTreeWidgetItem(view, row);
    for (const QAction* title : bar.actions()) {
        auto* group = new QTreeWidgetItem(tree, {title->iconText()});
        listShortcuts(*group, *title->menu());
        group->setHidden(group->childCount() == 0);
    }
    tree->expandAll();

    auto* dialog = new QDialog(bar.window());
    dialog->setWindowTitle(QMenu::tr("Shortcuts"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    (new QVBoxLayout(dialog))->addWidget(tree);
    dialog->resize(580, 640);
    dialog->show();
}

} // namespace

void addHelpMenu(QMenuBar& menus, const WindowContext& ui, QWidget& firstSteps)
{
    QMenu& menu = *menus.addMenu(QMenu::tr("&Help"));
    ui.actions.add(menu, {"help.shortcuts", QMenu::tr("&Shortcuts"), "F1"}, [&] { showShortcuts(menus); });
    ui.actions.add(menu, {"help.firstSteps", QMenu::tr("How to &Move")}, [&] { firstSteps.show(); });
    ui.actions.add(menu, {"help.about", QMenu::tr("&About Terrane")}, [&] {
        QMessageBox::about(
            menus.window(), QMenu::tr("About Terrane"),
            QMenu::tr("Terrane %1\nAn editor and engine for endless voxel worlds, under the MIT licence.")
                .arg(QCoreApplication::applicationVersion()));
    });
}

} // namespace terrane
