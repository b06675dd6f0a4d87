#include "panels/status_line.hpp"

#include "widgets/activity_bars.hpp"
#include "widgets/block_display.hpp"

#include <QLabel>

namespace terrane {
namespace {

QString coordinates(glm::ivec3 voxel)
{
    return toQt(placeText(voxel));
}

} // namespace

StatusLine::StatusLine(const WindowContext& ui)
    : editing_(ui.model.editing),
      document_(ui.model.document),
      inspector_(ui.model.inspector),
      view_(ui.view),
      navigator_(ui.model.navigator),
      actions_(ui.actions),
      hint_(new QLabel),
      comparing_(addField("comparing")),
      hovered_(addField("hovered")),
      camera_(addField("camera")),
      progress_(addField("progress")),
      activities_(new ActivityBars)
{
    addPermanentWidget(activities_);
    connect(&ui.refresh, &RefreshThrottle::due, this, &StatusLine::refresh);
    connect(&inspector_, &Inspector::readingChanged, &ui.refresh, &RefreshThrottle::request);
    connect(&ui.model.notifications, &Notifications::informed, this,
            [this](const QString& message) { showMessage(message, 8000); });
    hint_->setObjectName("hint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint_, 1);
    // Qt hides it too, but shows it again under the message if the bar is laid out anew.
    connect(this, &QStatusBar::messageChanged, hint_,
            [this](const QString& message) { hint_->setVisible(message.isEmpty()); });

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
    if (!document_.isOpen())
        return;
    hint_->setText(navigator_.isWalking() && !editing_.toolbox().hasUnfinished()
                       ? tr("W A S D: walk · Right-drag: look · Space: jump · Shift: run · Esc: fly again")
                       : actions_.withKeys(toQt(editing_.toolbox().hint())));
    hint_->setToolTip(hint_->text());
    const std::optional<RayHit>& hit = view_.input().hovered();
    constexpr int maxNameWidth = 240;
    hovered_->setText(hit ? tr("%1 at %2")
                                .arg(fontMetrics().elidedText(displayName(hit->block), Qt::ElideRight, maxNameWidth),
                                     coordinates(hit->voxel))
                          : QString());
    if (const auto biome = view_.hoveredBiome(); biome && hit)
        hovered_->setText(
            tr("%1 at %2")
                .arg(fontMetrics().elidedText(toQt(*biome), Qt::ElideLeft, maxNameWidth), coordinates(hit->voxel)));
    if (hit || view_.underMouse())
        inspector_.pointAt(hit ? std::optional(glm::ivec2(hit->voxel.x, hit->voxel.z)) : std::nullopt);
    if (!inspector_.reading().isEmpty())
        hovered_->setText(hit ? tr("%1 at %2").arg(inspector_.reading(), coordinates(hit->voxel))
                              : inspector_.reading());
    const glm::dvec3 eye = view_.camera().position;
    if (navigator_.isWalking())
        camera_->setText(
            tr("Walking at %1").arg(coordinates(glm::floor(eye - glm::dvec3(0, Walker::eyeHeight - 0.01, 0)))));
    else
        camera_->setText(
            tr("Camera %1 · %2 m/s").arg(coordinates(glm::floor(eye))).arg(view_.input().flight().speed(), 0, 'f', 0));

    const Session::Snapshot& now = document_.snapshot();
    const std::int64_t seed = now.shown->recipe().seed;
    comparing_->setText(document_.showsPinnedRecipe() ? tr("Showing the pinned land")
                                                      : tr("Showing seed %1").arg(seed));
    comparing_->setVisible(document_.showsPinnedRecipe() || seed != now.generator->recipe().seed);

    std::vector<Activity> activities = document_.reads().activities();
    const std::optional<Activity> edit = document_.longEdit();
    if (edit)
        activities.push_back(*edit);
    activities_->display(activities);
    progress_->setVisible(!edit);

    const StreamStatus stream = document_.streamStatus();
    if (const int pending = document_.unsavedCount(); pending > 0)
        progress_->setText(tr("Saving %1…").arg(pending));
    else if (stream.waiting > 0 && !stream.problem)
        progress_->setText(tr("Loading %1%").arg(99 - 99 * stream.waiting / (stream.columns + stream.regions)));
    else
        progress_->setText(tr("Saved"));
}

} // namespace terrane
