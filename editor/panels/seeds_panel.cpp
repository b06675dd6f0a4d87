#include "model/pictures.hpp"
#include "panels/panels.hpp"

#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Maps the land around the map's middle under other seeds. A click shows one in the view, and stores nothing.
class SeedsPanel : public QWidget {
public:
    explicit SeedsPanel(const WindowContext& ui);

    QSize sizeHint() const override { return {800, 220}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { followRecipe(); }
    void hideEvent(QHideEvent* /*event*/) override { back(); }

private:
    static constexpr int seedCount = 12, pixels = 144;

    /// Returns a function that starts the world's generator with another seed, on any thread.
    auto starter(const QListWidgetItem& item) const
    {
        Recipe recipe = document_.snapshot().generator->recipe();
        recipe.seed = item.text().toLongLong();
        return [recipe, type = document_.plugins().generators.forRecipe(recipe)] {
            return type.and_then([&](const GeneratorType& found) { return Generator::create(found, recipe); });
        };
    }

    void followRecipe();
    void deal();
    void drawFrom(int row);
    void preview(const QListWidgetItem& item);
    void back();

    Document& document_;
    Inspector& inspector_;
    Notifications& notifications_;
    QListWidget* sheet_ = new QListWidget;
    QPushButton *use_ = new QPushButton(tr("Use This Seed")), *back_ = new QPushButton(tr("Back to Mine"));
    /// The sheet was drawn for this build and recipe, whose seed is left out.
    std::pair<std::uint64_t, Recipe> drawnFor_;
    Inspector::Square area_;
    bool showedOtherSeed_ = false;
    LatestOnlyTask drawing_{document_.executor()}, starting_{document_.executor()};
};

SeedsPanel::SeedsPanel(const WindowContext& ui)
    : document_(ui.model.document), inspector_(ui.model.inspector), notifications_(ui.model.notifications)
{
    sheet_->setObjectName("seeds");
    sheet_->setViewMode(QListView::IconMode);
    sheet_->setMovement(QListView::Static);
    sheet_->setResizeMode(QListView::Adjust);
    sheet_->setIconSize({pixels, pixels});
    sheet_->setSpacing(2);
    sheet_->setToolTip(tr("The map's area under other seeds. Click: look at one · Double-click: use it"));
    use_->setObjectName("useSeed");
    auto* more = new QPushButton(tr("Other Seeds"));
    auto* buttons = new QVBoxLayout;
    for (QPushButton* button : {more, use_, back_}) {
        button->setFocusPolicy(Qt::TabFocus);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 4, 0);
    layout->addWidget(sheet_, 1);
    layout->addLayout(buttons);
    back();

    const auto use = [this] {
        starting_.cancel();
        for (const QListWidgetItem* item : sheet_->selectedItems())
            document_.changeRecipe({{}, item->text().toStdString(), {}});
        back();
    };
    ui.actions.addButton(tr("Seeds"), {"seeds.more", more->text()}, *more);
    ui.actions.addButton(tr("Seeds"), {"seeds.use", use_->text()}, *use_);
    connect(more, &QPushButton::clicked, this, &SeedsPanel::deal);
    connect(use_, &QPushButton::clicked, this, use);
    connect(sheet_, &QListWidget::itemDoubleClicked, this, use);
    connect(back_, &QPushButton::clicked, this, &SeedsPanel::back);
    connect(sheet_, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem* item : sheet_->selectedItems())
            preview(*item);
    });
    connect(&document_, &Document::changed, this, &SeedsPanel::followRecipe);
    connect(&document_, &Document::aboutToClose, this, &SeedsPanel::back);
}

void SeedsPanel::followRecipe()
{
    const auto& generator = document_.snapshot().generator;
    if (!isVisible() || !generator)
        return;
    // Something else, such as an edit, may have ended the preview.
    const bool isOtherSeed = document_.snapshot().shown->recipe().seed != generator->recipe().seed;
    if (std::exchange(showedOtherSeed_, isOtherSeed) && !isOtherSeed)
        back();
    std::pair now(generator->buildDigest() + generator->inputsDigest(), generator->recipe());
    now.second.seed = 0;
    if (std::exchange(drawnFor_, now) == now)
        return;
    if (sheet_->count() == 0)
        deal();
    else
        drawFrom(0);
}

void SeedsPanel::deal()
{
    if (!document_.isOpen())
        return;
    back();
    sheet_->clear();
    QPixmap blank(pixels, pixels);
    blank.fill(QColor::fromRgb(mapBackground));
    for (int row = 0; row < seedCount; ++row)
        sheet_->addItem(new QListWidgetItem(blank, QString::number(randomSeed())));
    drawFrom(0);
}

/// One seed at a time runs, since each may take a helper and much memory.
void SeedsPanel::drawFrom(int row)
{
    if (row == sheet_->count())
        return;
    if (row == 0)
        area_ = inspector_.mapArea();
    drawing_.start([this, row, area = area_, start = starter(*sheet_->item(row)),
                    reader = document_.reader()](const std::stop_token& stop) {
        const Result<QImage> image = attempt([&] {
            const auto generator = withCurrentLandscape(*valueOrThrow(start()), *reader);
            return imageOf(
                valueOrThrow(drawMap(*generator, reader, nullptr, {area.centre, area.radius, pixels}, {.stop = stop})),
                pixels);
        });
        return [this, row, image] {
            if (image) {
                QIcon icon(QPixmap::fromImage(*image));
                icon.addPixmap(QPixmap::fromImage(*image), QIcon::Selected); // The style would tint it.
                sheet_->item(row)->setIcon(icon);
            }
            sheet_->item(row)->setToolTip(image ? QString() : plainToolTip(sentence(image.error())));
            drawFrom(row + 1);
        };
    });
}

void SeedsPanel::preview(const QListWidgetItem& item)
{
    use_->setEnabled(true);
    back_->setEnabled(true);
    starting_.start([this, start = starter(item)](const std::stop_token&) {
        return [this, generator = start()] {
            if (generator)
                document_.previewGenerator(*generator);
            else
                notifications_.fail(generator.error());
        };
    });
}

void SeedsPanel::back()
{
    starting_.cancel();
    if (!sheet_->selectedItems().isEmpty())
        document_.endPreview();
    sheet_->clearSelection();
    use_->setEnabled(false);
    back_->setEnabled(false);
}

} // namespace

const PanelType seedsPanel{"seeds", "Seeds", "Maps of other seeds, side by side", makePanel<SeedsPanel>,
                           PanelGroup::Reports};

} // namespace terrane
