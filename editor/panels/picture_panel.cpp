#include "panels/panels.hpp"
#include "widgets/advanced_toggle.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QSlider>

namespace terrane {
namespace {

/// Sets the view's distance, detail and effects, and shows the cache of far terrain.
class PicturePanel : public QScrollArea {
public:
    explicit PicturePanel(const WindowContext& ui);

private:
    void applyDistance();
    void chooseCellPixels(int pixels);
    void listBackends();
    void showCacheChoice();
    void showStatistics(const std::optional<LodCache::Statistics>& statistics);

    Document& document_;
    WorldView& view_;
    QSlider* distance_;
    QLabel* distanceText_;
    QComboBox *preset_, *quality_, *backend_;
    QLabel* statistics_;
    QPushButton* clear_;
};

PicturePanel::PicturePanel(const WindowContext& ui)
    : document_(ui.model.document),
      view_(ui.view),
      distance_(new QSlider(Qt::Horizontal)),
      distanceText_(new QLabel),
      preset_(new QComboBox),
      quality_(new QComboBox),
      backend_(new QComboBox),
      statistics_(new QLabel),
      clear_(new QPushButton(tr("Clear")))
{
    // The slider counts doublings.
    distance_->setRange(std::ilogb(4 * minViewDistance), std::ilogb(maxViewDistance));
    distance_->setPageStep(1);
    distance_->setTickPosition(QSlider::TicksBelow);
    distance_->setValue(std::ilogb(std::max(QSettings().value("viewDistance", defaultViewDistance).toInt(), 1)));
    distanceText_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%1 km").arg(888)));

    preset_->addItems({tr("Low"), tr("Medium"), tr("High")});
    preset_->setToolTip(tr("Low has no shadows or smooth edges, and suits a computer without a graphics card"));
    const std::string saved = QSettings().value("preset", toQt(ui.defaultEffects.name)).toString().toStdString();
    for (const auto& [index, effects] : std::views::enumerate(effectPresets))
        if (effects.name == saved)
            preset_->setCurrentIndex(static_cast<int>(index));
    const Effects& effects = effectPresets[preset_->currentIndex()];

    for (const auto& [pixels, name] : {std::pair(24, tr("Coarsest")),
                                       {12, tr("Coarse")},
                                       {8, tr("Fair")},
                                       {6, tr("Good")},
                                       {4, tr("Fine")},
                                       {2, tr("Finest")}})
        quality_->addItem(tr("%1 (%2 px)").arg(name).arg(pixels), pixels);
    quality_->setToolTip(tr("How large the smallest shapes of distant land are on screen"));
    quality_->setCurrentIndex(
        std::max(quality_->findData(QSettings().value("cellPixels", effects.cellPixels).toInt()), 0));

    backend_->setPlaceholderText(tr("Not installed"));

    distance_->setObjectName("distance");
    preset_->setObjectName("picturePreset");
    backend_->setObjectName("cacheBackend");
    statistics_->setObjectName("cacheStatistics");
    clear_->setObjectName("clearCache");
    for (QWidget* control : std::initializer_list<QWidget*>{preset_, distance_, quality_, backend_, clear_})
        control->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view
    const auto row = [](QWidget* wide, QWidget* narrow) {
        auto* layout = new QHBoxLayout;
        layout->addWidget(wide, 1);
        layout->addWidget(narrow);
        return layout;
    };
    setWidget(new QWidget);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    auto* form = new QFormLayout(widget());
    form->addRow(tr("Quality"), preset_);
    form->addRow(tr("Distance"), row(distance_, distanceText_));
    form->addRow(tr("Far detail"), quality_);
    auto* advanced = new AdvancedToggle(*form);
    form->addRow(tr("Cache"), row(backend_, clear_));
    form->addRow(statistics_);
    advanced->showRows();
    ui.actions.addButton(tr("Picture"), {"picture.clearCache", tr("Clear the Cache of Distant Land")}, *clear_);

    connect(distance_, &QSlider::valueChanged, this, [this](int doublings) {
        applyDistance();
        QSettings().setValue("viewDistance", 1 << doublings);
    });
    connect(preset_, &QComboBox::activated, this, [this](int index) {
        view_.setEffects(effectPresets[index]);
        QSettings().setValue("preset", toQt(effectPresets[index].name));
        chooseCellPixels(effectPresets[index].cellPixels);
    });
    connect(quality_, &QComboBox::activated, this, [this] { chooseCellPixels(quality_->currentData().toInt()); });
    CacheMonitor* cache = &ui.model.cache;
    connect(backend_, &QComboBox::activated, this,
            [this, cache] { cache->chooseBackend(backend_->currentData().toString().toStdString()); });
    connect(clear_, &QPushButton::clicked, cache, &CacheMonitor::clear);
    connect(&ui.refresh, &RefreshThrottle::due, cache, &CacheMonitor::refresh);
    connect(&document_, &Document::changed, this, &PicturePanel::showCacheChoice);
    connect(&document_, &Document::pluginsChanged, this, &PicturePanel::listBackends);
    connect(cache, &CacheMonitor::measured, this, &PicturePanel::showStatistics);
    applyDistance();
    view_.setEffects(effects);
    view_.setCellPixels(quality_->currentData().toInt());
    showStatistics({});
    listBackends();
}

void PicturePanel::chooseCellPixels(int pixels)
{
    quality_->setCurrentIndex(quality_->findData(pixels));
    view_.setCellPixels(pixels);
    QSettings().setValue("cellPixels", pixels);
}

void PicturePanel::listBackends()
{
    backend_->clear();
    for (const auto& [id, backend] : document_.plugins().cacheBackends)
        backend_->addItem(toQt(backend.name), toQt(id));
    backend_->addItem(tr("None"), toQt(CacheChoice::none));
    showCacheChoice();
}

void PicturePanel::applyDistance()
{
    const int metres = 1 << distance_->value();
    distanceText_->setText(metres < 1000 ? tr("%1 m").arg(metres) : tr("%1 km").arg(metres / 1000));
    view_.setViewDistance(metres);
}

void PicturePanel::showCacheChoice()
{
    if (document_.isOpen() && !document_.hasPendingWork())
        backend_->setCurrentIndex(backend_->findData(
            toQt(document_.snapshot().state.cache.orDefault(document_.plugins().paths.defaultCacheBackend).backend)));
}

void PicturePanel::showStatistics(const std::optional<LodCache::Statistics>& statistics)
{
    clear_->setEnabled(statistics.has_value());
    if (!statistics) {
        statistics_->setText(tr("Nothing is cached.\n"));
        return;
    }
    const QString mended = statistics->corrupt > 0 ? tr(", %1 mended").arg(statistics->corrupt) : QString();
    statistics_->setText(tr("%1 hits, %2 misses%3\n%4 in %5 regions")
                             .arg(statistics->hits)
                             .arg(statistics->misses)
                             .arg(mended, locale().formattedDataSize(static_cast<qint64>(statistics->bytes), 1))
                             .arg(statistics->entries));
}

} // namespace

const PanelType picturePanel{"picture", "Picture", "Quality, view distance and far detail", makePanel<PicturePanel>,
                             PanelGroup::Forms};

} // namespace terrane
