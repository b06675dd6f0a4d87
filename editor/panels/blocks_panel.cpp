#include "panels/panels.hpp"
#include "widgets/block_display.hpp"
#include "widgets/property_menu.hpp"

#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Chooses what to build with, from a typed mix, the recent blocks or the full list. In the search field, Enter takes
/// the first match, or else any state that is typed in full.
class BlocksPanel : public QWidget {
public:
    explicit BlocksPanel(const WindowContext& ui);

    QSize sizeHint() const override { return {290, 300}; }

private:
    void listBlocks();
    void filter();
    void acceptSearch();
    /// Adds the block to the mix if Shift or Ctrl is held, and otherwise replaces the mix.
    void choose(Block block);
    void showMix();
    void showRecent();

    Editing& editing_;
    Notifications& notifications_;
    BlockIcons& icons_;
    QLineEdit *mix_, *search_;
    QAction* mixSwatch_;
    QToolButton* properties_;
    QLabel* problem_;
    QList<QToolButton*> recentButtons_;
    QListWidget* list_;
    BlockLooks looks_;
    std::vector<Block> rows_, recent_;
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
      list_(new QListWidget)
{
    mix_->setObjectName("mix");
    mix_->setPlaceholderText(tr("70% stone, 30% andesite"));
    mix_->setToolTip(tr("What the tools build with: a block, or a mix such as 70% stone, 30% andesite.\n"
                        "Shift-click a block below to add it."));
    properties_->setObjectName("blockProperties");
    properties_->setText(tr("Properties"));
    properties_->setToolTip(tr("Set any property of the block in hand. R turns it."));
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
    list_->setIconSize({22, 22});
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view

    auto* recentRow = new QHBoxLayout;
    recentRow->setSpacing(0);
    for (int index = 0; index < 9; ++index) {
        auto* button = recentButtons_.emplace_back(new QToolButton);
        button->setObjectName("recentBlock");
        button->setAutoRaise(true);
        button->setIconSize({22, 22});
        button->setFocusPolicy(Qt::TabFocus);
        recentRow->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, index] { choose(recent_[index]); });
    }
    recentRow->addStretch();
    for (const QString& state : QSettings().value("recentBlocks").toStringList().mid(0, recentButtons_.size()))
        if (const Result<Block> block = Block::parse(state.toStdString()))
            recent_.push_back(*block);

    auto* layout = new QVBoxLayout(this);
    auto* mixRow = new QHBoxLayout;
    mixRow->addWidget(mix_);
    mixRow->addWidget(properties_);
    layout->addLayout(mixRow);
    layout->addWidget(problem_);
    layout->addLayout(recentRow);
    layout->addWidget(search_);
    layout->addWidget(list_);

    connect(mix_, &QLineEdit::editingFinished, this, [this] {
        editing_.change([this](ToolContext& context) { context.options.blocks = mix_->text().toStdString(); });
    });
    connect(search_, &QLineEdit::textChanged, this, &BlocksPanel::filter);
    connect(search_, &QLineEdit::returnPressed, this, &BlocksPanel::acceptSearch);
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated})
        connect(list_, signal, this, [this](const QModelIndex& index) { choose(rows_[index.row()]); });
    connect(&icons_, &BlockIcons::changed, this, qOverload<>(&QWidget::update));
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
    for (const Block block : rows_) {
        auto* item = new QListWidgetItem(icons_.of(block), displayName(block), list_);
        item->setToolTip(plainToolTip(toQt(block.state())));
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
        if (toolbox.chosen().endsOnBlockChoice)
            toolbox.choose(*toolTypes.front());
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
    // A block that is already among the recent ones keeps its place, so that buttons do not move under the pointer.
    for (const Mix::Part& part : mix->parts())
        if (const auto same = std::ranges::find(recent_, part.block.name(), &Block::name); same != recent_.end())
            *same = part.block;
        else
            recent_.insert(recent_.begin(), part.block);
    showRecent();
    const auto row = std::ranges::find(rows_, mix->parts().back().block.name(), &Block::name);
    list_->setCurrentRow(row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin()));
}

void BlocksPanel::showRecent()
{
    recent_.resize(std::min<std::size_t>(recent_.size(), recentButtons_.size()));
    QStringList states;
    for (int index = 0; index < recentButtons_.size(); ++index) {
        recentButtons_[index]->setVisible(index < std::ssize(recent_));
        if (index >= std::ssize(recent_))
            continue;
        recentButtons_[index]->setIcon(icons_.of(recent_[index]));
        recentButtons_[index]->setToolTip(plainToolTip(displayName(recent_[index])));
        states.append(toQt(recent_[index].state()));
    }
    QSettings().setValue("recentBlocks", states);
}

void BlocksPanel::filter()
{
    const QString wanted = search_->text().trimmed().replace(' ', '_');
    for (int row = 0; row < list_->count(); ++row) {
        const QString state = toQt(rows_[row].state());
        list_->item(row)->setHidden(
            !(wanted.contains(':') ? state : state.section(':', 1)).contains(wanted, Qt::CaseInsensitive));
    }
}

void BlocksPanel::acceptSearch()
{
    const Result<Block> typed =
        parseTypedBlock(search_->text().trimmed().replace(' ', '_').toStdString(), blocksDeclaredIn(looks_));
    if (!typed || !std::ranges::contains(rows_, *typed))
        for (int row = 0; row < list_->count(); ++row)
            if (!list_->item(row)->isHidden()) {
                choose(rows_[row]);
                return;
            }
    if (typed)
        choose(*typed);
    else
        notifications_.fail(typed.error());
}

} // namespace

const PanelType blocksPanel{
    .id = "blocks", .title = "Blocks", .make = makePanel<BlocksPanel>, .area = Qt::LeftDockWidgetArea, .height = 250};

} // namespace terrane
