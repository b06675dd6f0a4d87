#pragma once

#include "dialogs/form_dialog.hpp"
#include "support/window_fixture.hpp"

#include <QAction>
#include <QLineEdit>
#include <QListView>
#include <QSpinBox>

namespace terrane::testing {

/// Adds helpers that operate the panels and the dialogs.
struct PanelFixture : WindowFixture {
    template <class Widget>
    Widget& find(const QString& name = {}) const
    {
        waitUntil([&] { return window->findChild<Widget*>(name) != nullptr; });
        return *window->findChild<Widget*>(name);
    }

    void type(QWidget& field, const QString& text) const
    {
        field.setFocus();
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
        settle();
    }

    /// Types into the first field of the dialog that a key opens.
    void fillDialog(Qt::Key key, const QString& text) const
    {
        press(key, Qt::ControlModifier);
        type(*find<FormDialog>().focusWidget(), text);
        regainFocus();
    }

    /// Types into the file dialog once it has the focus. Until then, Qt overwrites its field with what is selected.
    void choosePath(const QString& path) const
    {
        auto& field = find<QLineEdit>("fileNameEdit");
        waitUntil([&] {
            field.activateWindow();
            return field.hasFocus();
        });
        type(field, path);
        regainFocus();
    }

    void regainFocus() const
    {
        waitUntil([&] {
            window->activateWindow();
            return window->findChild<QDialog*>() == nullptr && window->isActiveWindow();
        });
    }

    void selectByTyping(const Box& box) const
    {
        press(Qt::Key_Y);
        for (const auto& [name, corner] : {std::pair(QString("from"), box.min), {"to", box.max}})
            for (int axis = 0; axis < 3; ++axis)
                type(find<QSpinBox>(name + "XYZ"[axis]), QString::number(corner[axis]));
    }

    void clickRow(QListView& list, int row, int x = 80) const
    {
        const int y = list.visualRect(list.model()->index(row, 0)).center().y();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {x, y});
        settle();
    }

    void trigger(const char* actionId) const
    {
        window->registry()[actionId]->trigger();
        settle();
    }
};

} // namespace terrane::testing
