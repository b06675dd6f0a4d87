#include "widgets/pack_list.hpp"

#include "model/qt_text.hpp"
#include "widgets/theme.hpp"

#include <QDir>
#include <QDropEvent>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <ranges>

namespace terrane {

PackList::PackList() : list_(new QListWidget), adding_(new QMenu(this))
{
    list_->setMinimumHeight(40);
    list_->setFocusPolicy(Qt::TabFocus); // A click leaves the flight keys with the view.
    auto* buttons = new QHBoxLayout;
    QToolButton* adding = addButton(*buttons, "addPack", "plus", tr("Add"));
    adding->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    adding->setPopupMode(QToolButton::InstantPopup);
    adding->setMenu(adding_);
    connect(addButton(*buttons, "raisePack", "up", tr("Move up")), &QToolButton::clicked, this,
            [this] { moveSelected(-1); });
    connect(addButton(*buttons, "lowerPack", "down", tr("Move down")), &QToolButton::clicked, this,
            [this] { moveSelected(1); });
    connect(addButton(*buttons, "removePack", "delete", tr("Take off the list")), &QToolButton::clicked, this,
            &PackList::removeSelected);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(list_, 1);
    layout->addLayout(buttons);
}

QToolButton* PackList::addButton(QHBoxLayout& row, const char* name, const char* icon, const QString& help)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(iconNamed(icon));
    button->setText(help);
    button->setToolTip(help);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    row.addWidget(button);
    return button;
}

/// The selection follows its pack, since a move may show only once the world has taken it.
void PackList::display(const Packs& packs)
{
    const int row = list_->currentRow();
    const std::filesystem::path selected = row >= 0 ? packs_.rbegin()[row] : "";
    packs_ = packs;
    list_->clear();
    for (const std::filesystem::path& pack : packs_ | std::views::reverse)
        (new QListWidgetItem(pathToQt(pack.filename()), list_))->setToolTip(plainToolTip(pathToQt(pack)));
    const auto found = static_cast<int>(std::ranges::find(packs_ | std::views::reverse, selected) - packs_.rbegin());
    list_->setCurrentRow(found < list_->count() ? found : std::min(row, list_->count() - 1));
}

void PackList::add(const Packs& packs)
{
    Packs changed = packs_;
    std::erase_if(changed, [&](const std::filesystem::path& pack) { return std::ranges::contains(packs, pack); });
    changed.append_range(packs);
    Q_EMIT edited(changed);
}

void PackList::moveSelected(int rows)
{
    const int from = list_->currentRow();
    if (from < 0 || from + rows < 0 || from + rows >= list_->count())
        return;
    Packs changed = packs_;
    std::swap(changed.rbegin()[from], changed.rbegin()[from + rows]);
    Q_EMIT edited(changed);
}

void PackList::removeSelected()
{
    if (list_->currentRow() < 0)
        return;
    Packs changed = packs_;
    changed.erase(changed.end() - 1 - list_->currentRow());
    Q_EMIT edited(changed);
}

void PackList::dragEnterEvent(QDragEnterEvent* event)
{
    if (const QList<QUrl> urls = event->mimeData()->urls();
        !urls.empty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction); // A move would have the files deleted.
        event->accept();
    }
}

void PackList::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    Packs dropped;
    for (const QUrl& url : event->mimeData()->urls())
        dropped.push_back(pathFromQt(QDir::cleanPath(url.toLocalFile())));
    add(dropped);
}

} // namespace terrane
