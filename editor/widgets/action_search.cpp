#include "widgets/action_search.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <algorithm>

namespace terrane {
namespace {

class ActionSearch : public QFrame {
public:
    ActionSearch(QWidget& window, std::vector<SearchedAction> commands, const QString& hint)
        : QFrame(&window, Qt::Popup), commands_(std::move(commands))
    {
        setObjectName("commandSearch");
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(QFrame::StyledPanel);
        field_->setPlaceholderText(hint);
        list_->setColumnCount(3);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setUniformRowHeights(true);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->resizeSection(0, 340);
        list_->header()->resizeSection(1, 160);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(field_);
        layout->addWidget(list_);
        resize(680, 420);
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 2 * fontMetrics().height())));

        connect(field_, &QLineEdit::textChanged, this, &ActionSearch::list);
        connect(field_, &QLineEdit::returnPressed, this, [this] { run(list_->currentItem()); });
        connect(list_, &QTreeWidget::itemClicked, this, &ActionSearch::run);
        list();
        field_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (std::ranges::contains(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown},
                                  event->key())) {
            QKeyEvent passed(event->type(), event->key(), Qt::NoModifier);
            static_cast<QObject*>(list_)->event(&passed);
        } else {
            QFrame::keyPressEvent(event);
        }
    }

private:
    /// Returns how well a command fits all the typed words, from 0 for the best, or nothing if it does not fit.
    std::optional<int> rankOf(const SearchedAction& command) const
    {
        const QString typed = field_->text().simplified();
        const auto holdsAll = [words = typed.split(' ')](const QString& text) {
            return std::ranges::all_of(words,
                                       [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        };
        const std::array fits{command.name.compare(typed, Qt::CaseInsensitive) == 0,
                              command.name.startsWith(typed, Qt::CaseInsensitive), holdsAll(command.name),
                              holdsAll(command.name + ' ' + command.group),
                              holdsAll(command.name + ' ' + command.group + ' ' + command.help)};
        if (!command.action || !fits.back())
            return std::nullopt;
        return static_cast<int>(std::ranges::find(fits, true) - fits.begin());
    }

    void list()
    {
        std::vector<std::pair<int, int>> found;
        for (int index = 0; index < std::ssize(commands_); ++index)
            if (const std::optional<int> rank = rankOf(commands_[index]))
                found.emplace_back(*rank, index);
        std::ranges::sort(found);
        list_->clear();
        for (const auto& [rank, index] : found) {
            const SearchedAction& command = commands_[index];
            auto* item = new QTreeWidgetItem(
                list_, {command.name, command.group, command.action->shortcut().toString(QKeySequence::NativeText)});
            item->setData(0, Qt::UserRole, index);
            item->setToolTip(0, command.help);
            item->setFirstColumnSpanned(command.group.isEmpty());
            item->setForeground(1, palette().placeholderText());
            item->setDisabled(!command.action->isEnabled());
            if (list_->currentItem() == nullptr && !item->isDisabled())
                list_->setCurrentItem(item);
        }
        if (found.empty()) {
            auto* none = new QTreeWidgetItem(list_, {tr("Nothing has these words. Try fewer, or others.")});
            none->setFirstColumnSpanned(true);
            none->setDisabled(true);
        }
    }

    void run(const QTreeWidgetItem* item)
    {
        if (item == nullptr || item->isDisabled())
            return;
        close();
        // The action may open a window, which needs the keyboard that this one holds.
        if (QAction* action = commands_[item->data(0, Qt::UserRole).toInt()].action)
            QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    }

    std::vector<SearchedAction> commands_;
    QLineEdit* field_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void searchActions(QWidget& window, std::vector<SearchedAction> actions, const QString& hint)
{
    (new ActionSearch(window, std::move(actions), hint))->show();
}

} // namespace terrane
