#include "commands/view_options.hpp"

#include <QTime>

#include <ranges>

namespace terrane {
namespace {

std::string joinChoices(const auto& names)
{
    return names | std::views::join_with('|') | std::ranges::to<std::string>();
}

std::vector<std::string_view> presetNames()
{
    return {std::from_range, effectPresets | std::views::transform(&Effects::name)};
}

double parseHour(const std::string& text)
{
    const QTime time = QTime::fromString(QString::fromStdString(text), "h:mm");
    return time.isValid() ? time.hour() + time.minute() / 60.0 : parseNumberWithin("--time", text, 0, 24);
}

} // namespace

ViewOptions::ViewOptions(Arguments arguments)
    : size_(arguments.withDefault("--size", "WxH", "1280x720", "In pixels")),
      distance_(
          arguments.withDefault("--distance", "M", std::to_string(defaultViewDistance), "How far to see, in metres")),
      api_(apiOption(arguments)),
      preset_(arguments.optional("--preset", joinChoices(presetNames()), "Shadows, smooth edges and far detail")),
      quality_(arguments.optional("--quality", "PX", "The most that a cell of far terrain may cover, in pixels")),
      time_(arguments.optional("--time", "HH:MM", "Of day, or in hours; the sun rises at 6:00 and sets at 18:00")),
      overlay_(arguments.withDefault("--overlay", joinChoices(overlayNames), "none", "What to show on the land")),
      keepsHidden_(
          arguments.flag("--no-occlusion", "Draws buried chunks and land behind hills too, to compare the work")),
      packs_(arguments)
{
}

Scene ViewOptions::scene(const Effects& defaults) const
{
    Scene scene;
    scene.distance = parseNumberWithin("--distance", *distance_, minViewDistance, maxViewDistance);
    scene.effects = *preset_ ? effectPresets[parseChoice("--preset", **preset_, presetNames())] : defaults;
    scene.cellPixels = *quality_ ? parseNumberWithin("--quality", **quality_, 1, 64) : scene.effects.cellPixels;
    scene.hour = time_->transform(parseHour).value_or(Scene::defaultHour);
    scene.overlay = static_cast<Overlay>(parseChoice("--overlay", *overlay_, overlayNames));
    scene.cullsHidden = !*keepsHidden_;
    return scene;
}

} // namespace terrane
