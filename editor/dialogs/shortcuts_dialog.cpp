#include "dialogs/shortcuts_dialog.hpp"

#include "view/view_input.hpp"

#include <QDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace terrane {
namespace {

QString keysText(const QList<QKeySequence>& keys)
{
    return QKeySequence::listToString(keys, QKeySequence::NativeText).replace("; ", QDialog::tr(" or "));
}

class ShortcutsDialog : public QDialog {
public:
    ShortcutsDialog(QWidget* window, ActionRegistry& actions) : QDialog(window), actions_(actions)
    {
        setWindowTitle(tr("Shortcuts"));
        setAttribute(Qt::WA_DeleteOnClose);
        resize(640, 660);
        auto* search = new QLineEdit;
        search->setObjectName("shortcutSearch");
        search->setPlaceholderText(tr("Search for an action or a key"));
        tree_->setObjectName("shortcuts");
        tree_->setColumnCount(2);
        tree_->setHeaderHidden(true);
        tree_->setColumnWidth(0, 290);
        note_->setObjectName("shortcutNote");
        note_->setTextFormat(Qt::PlainText);
        note_->setWordWrap(true);
        note_->setMinimumHeight(2 * fontMetrics().lineSpacing());
        listControls();
        listActions();
        tree_->expandAll();

        auto* layout = new QVBoxLayout(this);
        layout->addWidget(search);
        layout->addWidget(tree_);
        layout->addWidget(note_);
        layout->addLayout(makeButtons());
        connect(search, &QLineEdit::textChanged, this, &ShortcutsDialog::filter);
        connect(tree_, &QTreeWidget::itemActivated, this, &ShortcutsDialog::listen);
        connect(tree_, &QTreeWidget::currentItemChanged, this, [this] { refresh({}); });
        refresh({});
    }

protected:
    /// While the dialog waits for a key, no key does what it usually does.
    bool event(QEvent* event) override
    {
        if (!isListening_ || (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride))
            return QDialog::event(event);
        event->accept();
        if (event->type() == QEvent::KeyPress)
            take(*static_cast<QKeyEvent*>(event));
        return true;
    }

private:
    void listControls()
    {
        auto* view = new QTreeWidgetItem(tree_, {tr("In the view")});
        for (const QStringList& row :
             QList<QStringList>{{tr("Look"), tr("Right-drag")},
                                {tr("Fly or walk"), tr("W, A, S, D or the arrows")},
                                {tr("Rise, or jump"), tr("E, Space or Page Up")},
                                {tr("Sink, or dive"), tr("Q or Page Down")},
                                {tr("Run"), tr("Shift, while walking")},
                                {tr("Change speed"), tr("Wheel, while looking or flying")},
                                {tr("Orbit"), tr("Middle-drag, Ctrl+right-drag or Alt-drag")},
                                {tr("Pan"), tr("Shift with a middle- or right-drag")},
                                {tr("Zoom to the cursor"), tr("Wheel")},
                                {tr("Pick a block"), tr("Middle-click; with Shift it joins the mix")},
                                {tr("Make the tool larger or smaller"), tr("Ctrl+wheel")},
                                {tr("Finish a paste or a drawing"), tr("Enter")},
                                {tr("Cancel, deselect or stop walking"), tr("Esc")}})
            new QTreeWidgetItem(view, row);
    }

    void listActions()
    {
        std::map<QString, QTreeWidgetItem*> groups;
        for (const ActionRegistry::Entry& entry : actions_.entries()) {
            QTreeWidgetItem*& group = groups[entry.group];
            if (group == nullptr)
                group = new QTreeWidgetItem(tree_, {entry.group});
            rows_[new QTreeWidgetItem(group, {entry.name})] = &entry;
        }
    }

    QLayout* makeButtons()
    {
        auto* row = new QHBoxLayout;
        const auto add = [&](const char* name, const QString& text, const std::function<void()>& act) {
            auto* button = new QPushButton(text);
            button->setObjectName(name);
            button->setAutoDefault(false);
            row->addWidget(button);
            connect(button, &QPushButton::clicked, this, act);
            return button;
        };
        needingAction_ = {add("changeKey", tr("Change…"), [this] { listen(); }),
                          add("removeKey", tr("Remove"), [this] { assign({}); }),
                          add("resetKey", tr("Reset"), [this] { assign(chosen()->defaultKeys); })};
        row->addStretch();
        add("resetKeys", tr("Reset All"), [this] {
            actions_.resetAllKeys();
            refresh(tr("Every action has its usual keys again."));
        });
        add("close", tr("Close"), [this] { close(); });
        return row;
    }

    const ActionRegistry::Entry* chosen() const { return rows_.value(tree_->currentItem()); }

    void listen()
    {
        if (chosen() == nullptr)
            return;
        refresh(tr("Press the new key for “%1”, or Esc to leave it as it is.").arg(chosen()->name));
        isListening_ = true;
        setFocus();
    }

    void take(const QKeyEvent& event)
    {
        constexpr std::array modifiers{Qt::Key_Shift, Qt::Key_Control, Qt::Key_Alt,     Qt::Key_AltGr,
                                       Qt::Key_Meta,  Qt::Key_Super_L, Qt::Key_Super_R, Qt::Key_unknown};
        if (std::ranges::contains(modifiers, event.key()))
            return;
        const QKeySequence key(QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, event.keyCombination().key()));
        if (event.key() != Qt::Key_Escape && ViewInput::isOwnKey(event)) {
            note_->setText(
                tr("The view needs %1 for itself. Press another key, or add Ctrl or Alt.").arg(keysText({key})));
            return;
        }
        if (event.key() == Qt::Key_Escape)
            refresh({});
        else
            assign({key});
        tree_->setFocus();
    }

    void assign(const QList<QKeySequence>& keys)
    {
        QStringList notes;
        for (const ActionRegistry::Entry& other : actions_.entries())
            for (const QKeySequence& key : keys)
                if (&other != chosen() && other.action->shortcuts().contains(key))
                    notes += tr("%1 was taken from “%2”.").arg(keysText({key}), other.name);
        actions_.setKeys(*chosen()->action, keys);
        refresh(notes.join(' '));
    }

    void refresh(const QString& note)
    {
        isListening_ = false;
        for (const auto [item, entry] : rows_.asKeyValueRange()) {
            item->setText(1, keysText(entry->action->shortcuts()));
            QFont marked = font();
            marked.setBold(entry->action->shortcuts() != entry->defaultKeys);
            item->setFont(1, marked);
        }
        for (QPushButton* button : needingAction_)
            button->setEnabled(chosen() != nullptr);
        note_->setText(note.isEmpty() ? tr("Double-click an action to change its key.") : note);
    }

    void filter(const QString& typed)
    {
        for (int index = 0; index < tree_->topLevelItemCount(); ++index) {
            QTreeWidgetItem* group = tree_->topLevelItem(index);
            bool isEmpty = true;
            for (int row = 0; row < group->childCount(); ++row) {
                QTreeWidgetItem* item = group->child(row);
                item->setHidden(!QStringList{group->text(0), item->text(0), item->text(1)}.join(' ').contains(
                    typed.trimmed(), Qt::CaseInsensitive));
                isEmpty = isEmpty && item->isHidden();
            }
            group->setHidden(isEmpty);
        }
    }

    ActionRegistry& actions_;
    QTreeWidget* tree_ = new QTreeWidget;
    QLabel* note_ = new QLabel;
    QList<QPushButton*> needingAction_;
    QHash<QTreeWidgetItem*, const ActionRegistry::Entry*> rows_;
    bool isListening_ = false;
};

} // namespace

void showShortcuts(QWidget* window, ActionRegistry& actions)
{
    (new ShortcutsDialog(window, actions))->show();
}

} // namespace terrane
