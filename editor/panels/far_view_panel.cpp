#include "panels/far_view_panel.hpp"

#include "qt_text.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSlider>

namespace terrane {

FarViewPanel::FarViewPanel(Document& document, WorldView& view, int defaultCellPixels)
    : document_(document),
      view_(view),
      distance_(new QSlider(Qt::Horizontal)),
      distanceText_(new QLabel),
      quality_(new QComboBox),
      backend_(new QComboBox),
      statistics_(new QLabel),
      clear_(new QPushButton(tr("Clear")))
{
    // The slider counts doublings.
    distance_->setRange(std::ilogb(4 * shortestViewDistance), std::ilogb(longestViewDistance));
    distance_->setPageStep(1);
    distance_->setTickPosition(QSlider::TicksBelow);
    distance_->setValue(std::ilogb(std::max(QSettings().value("viewDistance", defaultViewDistance).toInt(), 1)));
    distanceText_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%1 km").arg(888)));

    for (const auto& [name, pixels] : {std::pair(tr("Lowest"), 24),
                                       {tr("Low"), softwareCellPixels},
                                       {tr("Medium"), 8},
                                       {tr("High"), referenceCellPixels},
                                       {tr("Highest"), 2}})
        quality_->addItem(tr("%1 (%2 px)").arg(name).arg(pixels), pixels);
    quality_->setToolTip(tr("The most that one cell of far terrain may cover on screen"));
    quality_->setCurrentIndex(
        std::max(quality_->findData(QSettings().value("cellPixels", defaultCellPixels).toInt()), 0));

    backend_->setPlaceholderText(tr("Not installed"));

    distance_->setObjectName("distance");
    backend_->setObjectName("cacheBackend");
    statistics_->setObjectName("cacheStatistics");
    clear_->setObjectName("clearCache");
    for (QWidget* control : std::initializer_list<QWidget*>{distance_, quality_, backend_, clear_})
        control->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view
    const auto row = [](QWidget* wide, QWidget* narrow) {
        auto* layout = new QHBoxLayout;
        layout->addWidget(wide, 1);
        layout->addWidget(narrow);
        return layout;
    };
    auto* form = new QFormLayout(this);
    form->addRow(tr("Distance"), row(distance_, distanceText_));
    form->addRow(tr("Quality"), quality_);
    form->addRow(tr("Cache"), row(backend_, clear_));
    form->addRow(statistics_);

    connect(distance_, &QSlider::valueChanged, this, [this](int doublings) {
        applyDistance();
        QSettings().setValue("viewDistance", 1 << doublings);
    });
    connect(quality_, &QComboBox::activated, this, [this] {
        view_.setCellPixels(quality_->currentData().toInt());
        QSettings().setValue("cellPixels", quality_->currentData());
    });
    connect(backend_, &QComboBox::activated, this,
            [this] { document_.chooseCache(backend_->currentData().toString().toStdString()); });
    connect(clear_, &QPushButton::clicked, &document, &Document::clearCache);
    connect(&document, &Document::changed, this, &FarViewPanel::showCacheChoice);
    connect(&document, &Document::pluginsChanged, this, &FarViewPanel::offerBackends);
    connect(&document, &Document::cacheReported, this, &FarViewPanel::showStatistics);
    applyDistance();
    view.setCellPixels(quality_->currentData().toInt());
    showStatistics({});
    offerBackends();
}

void FarViewPanel::offerBackends()
{
    backend_->clear();
    for (const auto& [id, backend] : document_.plugins().cacheBackends)
        backend_->addItem(toQt(backend.name), toQt(id));
    backend_->addItem(tr("None"), toQt(CacheChoice::none));
    showCacheChoice();
}

void FarViewPanel::applyDistance()
{
    const int metres = 1 << distance_->value();
    distanceText_->setText(metres < 1000 ? tr("%1 m").arg(metres) : tr("%1 km").arg(metres / 1000));
    view_.setViewDistance(metres);
}

void FarViewPanel::showCacheChoice()
{
    if (document_.session() && document_.session()->pending() == 0)
        backend_->setCurrentIndex(backend_->findData(toQt(document_.snapshot().state.cache.backend)));
}

void FarViewPanel::showStatistics(const std::optional<LodCache::Statistics>& statistics)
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

} // namespace terrane
