#include "panels/block_list.hpp"

#include "qt_text.hpp"

#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QVBoxLayout>

namespace terrane {
namespace {

QIcon swatch(const BlockLook& look)
{
    constexpr int size = 64;
    QPixmap pixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0, 0, 0, 70), 2));
    painter.setOpacity(look.form == Form::Glass ? 0.6 : 1);
    const QColor colour = QColor::fromRgb(look.colourUnder(defaultTint));
    const auto face = [&](int darkness, const QPolygon& corners) {
        painter.setBrush(colour.darker(darkness));
        painter.drawPolygon(corners);
    };
    face(100, {{32, 3}, {59, 17}, {32, 31}, {5, 17}});
    face(125, {{5, 17}, {32, 31}, {32, 61}, {5, 47}});
    face(160, {{59, 17}, {32, 31}, {32, 61}, {59, 47}});
    painter.end();
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

} // namespace

QString displayName(Block block)
{
    QString name = toQt(block.state());
    if (!name.startsWith("minecraft:"))
        return name;
    name = name.section(':', 1).replace('_', ' ').replace('[', " [");
    return name.left(1).toUpper() + name.mid(1);
}

BlockList::BlockList(QWidget* parent)
    : QWidget(parent), search_(new QLineEdit), list_(new QListWidget), current_(orAbort(Block::parse("bricks")))
{
    search_->setObjectName("blockSearch");
    search_->setPlaceholderText(tr("Search, or type #ff9900"));
    search_->setClearButtonEnabled(true);
    list_->setIconSize({22, 22});
    list_->setUniformItemSizes(true);
    list_->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(search_);
    layout->addWidget(list_);

    connect(search_, &QLineEdit::textChanged, this, &BlockList::filter);
    connect(search_, &QLineEdit::returnPressed, this, &BlockList::acceptSearch);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            Q_EMIT chosen(current_ = rows_[row]);
    });
    setLooks({});
}

void BlockList::setLooks(const BlockLooks& looks)
{
    looks_ = looks;
    {
        const QSignalBlocker blocker(list_);
        list_->clear();
        rows_.clear();
        for (const Block block : looks.known())
            insert(list_->count(), block);
    }
    choose(current_);
    filter();
}

void BlockList::insert(int row, Block block)
{
    rows_.insert(rows_.begin() + row, block);
    auto* item = new QListWidgetItem(swatch(looks_.of(block)), displayName(block));
    item->setToolTip(plainToolTip(toQt(block.state())));
    list_->insertItem(row, item);
}

void BlockList::choose(Block block)
{
    if (!std::ranges::contains(rows_, block))
        insert(0, block);
    const auto row = static_cast<int>(std::ranges::find(rows_, block) - rows_.begin());
    if (list_->item(row)->isHidden())
        search_->clear();
    list_->setCurrentRow(row);
}

void BlockList::filter()
{
    const QString wanted = search_->text().trimmed().replace(' ', '_');
    for (int row = 0; row < list_->count(); ++row) {
        const QString state = toQt(rows_[row].state());
        list_->item(row)->setHidden(
            !(wanted.contains(':') ? state : state.section(':', 1)).contains(wanted, Qt::CaseInsensitive));
    }
}

void BlockList::acceptSearch()
{
    const Result<Block> typed = Block::parse(search_->text().trimmed().replace(' ', '_').toStdString());
    if (!typed || !std::ranges::contains(rows_, *typed))
        for (int row = 0; row < list_->count(); ++row)
            if (!list_->item(row)->isHidden()) {
                list_->setCurrentRow(row);
                return;
            }
    if (typed)
        choose(*typed);
    else
        Q_EMIT failed(typed.error());
}

} // namespace terrane
