#include "panels/panels.hpp"
#include "voxel/block_categories.hpp"
#include "widgets/block_display.hpp"
#include "widgets/property_menu.hpp"

#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>

#include <QToolButton>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Chooses what to build with, from a typed mix or the palette. In the search field, Enter takes
/// the best match, or else any state that is typed in full.
class BlocksPanel : public QWidget {
public:
    explicit BlocksPanel(const WindowContext& ui);

protected:
    /// The grid has its real width only now.
    void showEvent(QShowEvent* /*event*/) override
    {
        list_->doItemsLayout();
        list_->scrollTo(list_->currentIndex());
    }

private:
    void listBlocks();
    void filter();
    /// Returns the first shown row whose name starts with the search, or else the first shown.
    std::optional<int> bestMatch() const;
    void acceptSearch();
    /// Adds the block to the mix if Shift or Ctrl is held, and otherwise replaces the mix.
    void choose(Block block);
    void showMix();

    Editing& editing_;
    Notifications& notifications_;
    BlockIcons& icons_;
    QLineEdit *mix_, *search_;
    QAction* mixSwatch_;
    QToolButton* properties_;
    QLabel* problem_;
    QComboBox* category_;
    QListWidget* list_;
    BlockLooks looks_;
    std::vector<Block> rows_;
    std::optional<std::string> shownMix_;
};

BlocksPanel::BlocksPanel(const WindowContext& ui)
    : editing_(ui.model.editing),
      notifications_(ui.model.notifications),
      icons_(ui.model.icons),
      mix_(new QLineEdit),
      search_(new QLineEdit),
      mixSwatch_(mix_->addAction(QIcon(), QLineEdit::LeadingPosition)),
      properties_(new QToolButton),
      problem_(new QLabel),
      category_(new QComboBox),
      list_(new QListWidget)
{
    mix_->setObjectName("mix");
    mix_->setPlaceholderText(tr("70% stone, 30% andesite"));
    mix_->setToolTip(tr("What the tools build with: a block, or a mix such as 70% stone, 30% andesite.\n"
                        "Shift-click a block below to add it."));
    properties_->setObjectName("blockProperties");
    properties_->setText(tr("Properties"));
    properties_->setToolTip(tr("Set any property of the block in hand."));
    properties_->setMenu(new QMenu(properties_));
    properties_->setPopupMode(QToolButton::InstantPopup);
    properties_->setFocusPolicy(Qt::TabFocus);
    problem_->setObjectName("mixProblem");
    problem_->setTextFormat(Qt::PlainText);
    problem_->setWordWrap(true);
    problem_->setStyleSheet("color: #e0584b;");
    search_->setObjectName("blockSearch");
    search_->setPlaceholderText(tr("Search, or type #ff9900"));
    search_->setClearButtonEnabled(true);
    category_->setObjectName("blockCategory");
    category_->setFocusPolicy(Qt::TabFocus);
    category_->setMaxVisibleItems(20);
    category_->addItem(tr("All blocks"));
    for (const char* name : blockCategoryNames)
        category_->addItem(tr(name));
    list_->setObjectName("palette");
    list_->setResizeMode(QListView::Adjust);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view

    auto* layout = new QVBoxLayout(this);
    auto* mixRow = new QHBoxLayout;
    mixRow->addWidget(mix_);
    mixRow->addWidget(properties_);
    layout->addLayout(mixRow);
    layout->addWidget(problem_);
    auto* searchRow = new QHBoxLayout;
    searchRow->addWidget(category_);
    searchRow->addWidget(search_, 1);
    layout->addLayout(searchRow);
    layout->addWidget(list_);

    connect(mix_, &QLineEdit::editingFinished, this, [this] {
        editing_.change([this](ToolContext& context) { context.options.blocks = mix_->text().toStdString(); });
    });
    connect(search_, &QLineEdit::textChanged, this, &BlocksPanel::filter);
    connect(category_, &QComboBox::currentIndexChanged, this, [this] {
        search_->clear();
        filter();
        list_->scrollToTop();
    });
    connect(ui.actions["tool.findBlock"], &QAction::triggered, this, [this] {
        revealPanelOf(*this);
        search_->setFocus();
        search_->selectAll();
    });
    connect(search_, &QLineEdit::returnPressed, this, &BlocksPanel::acceptSearch);
    const auto chooseRow = [this](const QModelIndex& index) { choose(rows_[index.row()]); };
    connect(list_, &QListWidget::clicked, this, chooseRow);
    connect(list_, &QListWidget::activated, this, chooseRow);
    for (const QWidget* shown : std::initializer_list<const QWidget*>{mix_, list_->viewport()})
        connect(&icons_, &BlockIcons::changed, shown, qOverload<>(&QWidget::update));
    connect(&editing_, &Editing::changed, this, &BlocksPanel::showMix);
    connect(&editing_.document(), &Document::generatorReplaced, this, &BlocksPanel::listBlocks);
    connect(&editing_.document(), &Document::opened, this, &BlocksPanel::listBlocks);
    listBlocks();
}

void BlocksPanel::listBlocks()
{
    if (editing_.document().isOpen())
        looks_ = editing_.document().snapshot().generator->looks();
    list_->clear();
    rows_ = looks_.known();
    std::map<Block, std::pair<BlockCategory, std::string_view>> shelves;
    for (const Block block : rows_)
        shelves[block] = {categoryOf(block), kindWithinCategory(block)};
    std::ranges::stable_sort(rows_, {}, [&](Block block) { return shelves[block]; });
    for (const Block block : rows_) {
        auto* item = new QListWidgetItem(icons_.of(block), {}, list_);
        item->setToolTip(plainToolTip(displayName(block)));
        item->setData(Qt::AccessibleTextRole, displayName(block));
        item->setData(Qt::UserRole, std::to_underlying(shelves[block].first));
    }
    filter();
    shownMix_.reset();
    showMix();
}

void BlocksPanel::choose(Block block)
{
    const bool joins = QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    editing_.use([&](Toolbox& toolbox) {
        toolbox.change([&](ToolContext& context) {
            context.options.blocks = (joins ? context.mix().with(block) : Mix(block)).text();
        });
        toolbox.takeUpBlocks();
    });
}

void BlocksPanel::showMix()
{
    const std::string& text = editing_.options().blocks;
    if (std::exchange(shownMix_, text) == text)
        return;
    mix_->setText(toQt(text));
    mix_->setCursorPosition(0);
    const Result<Mix> mix = Mix::parse(text, blocksDeclaredIn(looks_));
    fillPropertyMenu(*properties_->menu(), mix && mix->parts().size() == 1 ? mix->parts().front().block : Block(),
                     [this](Block block) {
                         editing_.change([&](ToolContext& context) { context.options.blocks = typedTextOf(block); });
                     });
    properties_->setEnabled(!properties_->menu()->isEmpty());
    problem_->setVisible(!mix);
    if (!mix) {
        problem_->setText(sentence(mix.error()));
        return;
    }
    mixSwatch_->setIcon(icons_.of(mix->parts().front().block));

    const auto row = std::ranges::find(rows_, mix->parts().back().block.name(), &Block::name);
    list_->setCurrentRow(row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin()));
}

/// A category shows as a grid of icons. A search looks through all of them, and shows the names too.
void BlocksPanel::filter()
{
    const QString wanted = search_->text().trimmed().replace(' ', '_');
    const bool isGrid = wanted.isEmpty();
    list_->setFlow(isGrid ? QListView::LeftToRight : QListView::TopToBottom);
    list_->setWrapping(isGrid);
    // Black blocks would vanish on a dark theme's usual background.
    list_->viewport()->setBackgroundRole(isGrid ? QPalette::Light : QPalette::Base);
    list_->setIconSize(isGrid ? QSize(32, 32) : QSize(24, 24));
    list_->setGridSize(isGrid ? QSize(40, 38) : QSize());
    const int category = category_->currentIndex() - 1;
    for (int row = 0; row < list_->count(); ++row) {
        QListWidgetItem& item = *list_->item(row);
        const QString state = toQt(rows_[row].state());
        item.setData(Qt::DisplayRole, isGrid ? QVariant() : item.data(Qt::AccessibleTextRole));
        item.setHidden(
            isGrid ? category >= 0 && item.data(Qt::UserRole) != category
                   : !(wanted.contains(':') ? state : state.section(':', 1)).contains(wanted, Qt::CaseInsensitive));
    }
    if (const std::optional<int> best = isGrid ? std::nullopt : bestMatch())
        list_->setCurrentRow(*best);
}

std::optional<int> BlocksPanel::bestMatch() const
{
    const QString wanted = search_->text().simplified().replace('_', ' ');
    std::optional<int> first;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->isRowHidden(row))
            continue;
        if (list_->item(row)->text().startsWith(wanted, Qt::CaseInsensitive))
            return row;
        first = first.value_or(row);
    }
    return first;
}

void BlocksPanel::acceptSearch()
{
    const Result<Block> typed =
        parseTypedBlock(search_->text().trimmed().replace(' ', '_').toStdString(), blocksDeclaredIn(looks_));
    if (const std::optional<int> best = bestMatch(); best && (!typed || !std::ranges::contains(rows_, *typed)))
        choose(rows_[*best]);
    else if (typed)
        choose(*typed);
    else
        notifications_.fail(typed.error());
}

} // namespace

const PanelType blocksPanel{"blocks", "Blocks", "The palette of blocks to build with", makePanel<BlocksPanel>,
                            PanelGroup::Lists};

} // namespace terrane
