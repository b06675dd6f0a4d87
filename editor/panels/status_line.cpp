#include "panels/status_line.hpp"

#include "widgets/activity_bars.hpp"
#include "widgets/block_display.hpp"
#include "model/qt_text.hpp"

#include <QLabel>

namespace terrane {
namespace {

QString coordinates(glm::ivec3 voxel)
{
    return QStringLiteral("%1, %2, %3").arg(voxel.x).arg(voxel.y).arg(voxel.z);
}

} // namespace

StatusLine::StatusLine(Editing& editing, WorldView& view)
    : editing_(editing),
      document_(editing.document()),
      view_(view),
      hint_(new QLabel),
      comparing_(addField("comparing")),
      hovered_(addField("hovered")),
      camera_(addField("camera")),
      progress_(addField("progress")),
      activities_(new ActivityBars)
{
    addPermanentWidget(activities_);
    connect(&document_, &Document::reported, this, [this](const QString& message) { showMessage(message, 3000); });
    hint_->setObjectName("hint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint_, 1);
    comparing_->setText(tr("Showing the pinned recipe"));
    comparing_->setBackgroundRole(QPalette::Highlight);
    comparing_->setForegroundRole(QPalette::HighlightedText);
    comparing_->setAutoFillBackground(true);
    comparing_->hide();
    progress_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Loading 00%")) + 24);
}

QLabel* StatusLine::addField(const char* name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setContentsMargins(10, 0, 10, 0);
    addPermanentWidget(label);
    return label;
}

void StatusLine::refresh()
{
    Session* session = document_.session();
    if (!session) {
        progress_->setText(tr("No world"));
        return;
    }
    hint_->setText(toQt(editing_.toolbox()->hint()));
    hint_->setToolTip(hint_->text());
    const std::optional<RayHit>& hit = view_.hovered();
    constexpr int maxNameWidth = 240;
    hovered_->setText(hit ? tr("%1 at %2")
                                .arg(fontMetrics().elidedText(displayName(hit->block), Qt::ElideRight, maxNameWidth),
                                     coordinates(hit->voxel))
                          : QString());
    if (const auto biome =
            hit && view_.overlay() == Overlay::Biomes ? session->streamer().biomeAt(hit->voxel) : std::nullopt)
        hovered_->setText(
            tr("%1 at %2")
                .arg(fontMetrics().elidedText(toQt(*biome), Qt::ElideLeft, maxNameWidth), coordinates(hit->voxel)));
    camera_->setText(tr("Camera %1 · %2 m/s")
                         .arg(coordinates(glm::floor(view_.camera().position)))
                         .arg(view_.flightSpeed(), 0, 'f', 0));

    comparing_->setVisible(document_.showsPin());

    std::vector<Activity> activities = document_.reads().activities();
    const std::optional<Activity> edit = session->activity();
    if (edit)
        activities.push_back(*edit);
    activities_->display(activities);
    progress_->setVisible(!edit);

    const StreamStatus stream = session->streamer().status();
    if (const int pending = session->unsaved(); pending > 0)
        progress_->setText(tr("Saving %1…").arg(pending));
    else if (stream.waiting > 0 && !stream.problem)
        progress_->setText(tr("Loading %1%").arg(99 - 99 * stream.waiting / (stream.columns + stream.regions)));
    else
        progress_->setText(tr("Saved"));
}

} // namespace terrane
