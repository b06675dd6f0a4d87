#include "tools/land_aim.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

/// A feature with more points than this shows no handles, and moves as a whole.
constexpr std::size_t maxHandles = 512;

/// Returns the distance to a line through points, and the position of the point after the nearest segment.
std::pair<double, std::size_t> nearestOnLine(std::span<const glm::ivec2> points, glm::dvec2 place)
{
    std::pair nearest{glm::distance(glm::dvec2(points.front()), place), std::size_t{1}};
    for (std::size_t at = 1; at < points.size(); ++at) {
        const glm::dvec2 from = points[at - 1];
        const glm::dvec2 run = points[at] - points[at - 1];
        const double share = std::clamp(glm::dot(place - from, run) / std::max(glm::dot(run, run), 1.0), 0.0, 1.0);
        nearest = std::min(nearest, {glm::distance(from + share * run, place), at});
    }
    return nearest;
}

/// Lists the visible features at a place, the narrowest first, and of equals the latest.
std::vector<Landscape::Item> featuresAt(const Landscape& landscape, glm::ivec2 place, double tolerance)
{
    const Area around = Area{place, place}.grownBy(static_cast<int>(std::min(tolerance, 1e5)));
    std::vector<Landscape::Item> found;
    for (const Landscape::Layer& layer : landscape.layers() | std::views::reverse)
        for (const Landscape::Item& item : layer.features | std::views::reverse)
            if (std::visit([](const auto& drawn) { return drawn.bounds(); }, *item.feature).touches(around) &&
                nearestOnLine(lineOf(*item.feature), place).first <= halfWidthOf(*item.feature) + tolerance)
                found.push_back(item);
    std::ranges::stable_sort(found, {}, [](const Landscape::Item& item) { return halfWidthOf(*item.feature); });
    return found;
}

OperationArguments changing(FeatureId id, const Settings& settings = {})
{
    return {{"id", std::to_string(id.longForm())}, {"settings", settings}};
}

/// Moves a feature, one of its points, or a stamp's handle.
class FeatureDrag : public Gesture {
public:
    struct Grip {
        enum class Kind : std::uint8_t { Whole, Point, NewPoint, Handle };

        Kind kind = Kind::Whole;
        std::size_t point = 0;
    };

    /// `clicked` runs if the pointer does not move.
    FeatureDrag(ToolContext& context, Landscape::Item item, Grip grip, const Pointer& pressed, glm::ivec2 start,
                std::function<void()> clicked = {})
        : context_(context),
          terrain_(context.session->streamer().view()),
          item_(std::move(item)),
          moved_(*item_.feature),
          grip_(grip),
          pressed_(pressed),
          start_(start),
          clicked_(std::move(clicked))
    {
    }

    void drag(const Pointer& pointer) override
    {
        hasMoved_ =
            hasMoved_ || grip_.kind == Grip::Kind::NewPoint || glm::distance(pointer.at, pressed_.at) >= clickTolerance;
        const std::optional<glm::ivec2> place = hasMoved_ && pointer.onMap.has_value() == pressed_.onMap.has_value()
                                                    ? placeUnder(pointer, *terrain_)
                                                    : std::nullopt;
        if (!place || std::exchange(aimed_, place) == place)
            return;
        std::vector<glm::ivec2> points = pointsOf(*item_.feature);
        Settings changes;
        switch (grip_.kind) {
        case Grip::Kind::Whole:
            for (glm::ivec2& point : points)
                point += *place - start_;
            break;
        case Grip::Kind::Point: points[grip_.point] += *place - start_; break;
        case Grip::Kind::NewPoint:
            points.insert(points.begin() + static_cast<std::ptrdiff_t>(grip_.point), *place);
            break;
        case Grip::Kind::Handle: changes = stampSettingsFor(points.front(), *place, pointer.shift); break;
        }
        moved_ = *item_.feature;
        assignPoints(moved_, points);
        Settings settings = settingsOf(moved_);
        assignAll(settings, changes);
        assignSettings(moved_, settings);
        arguments_ = changing(item_.id, changes);
        arguments_.setPoints(points);
        context_.preview(operationNamed("feature.set"), arguments_);
    }

    void finish() override
    {
        if (aimed_)
            context_.apply(operationNamed("feature.set"), arguments_);
        else if (clicked_)
            clicked_();
    }

    void cancel() override { context_.discardPreview(); }

    void mark(Marks& marks, const Pointer& /*pointer*/) const override
    {
        Draper{marks, *terrain_, changingColour}.feature(moved_, 2.5f);
    }

    std::string hint() const override { return "Release to finish · Esc: cancel"; }

private:
    ToolContext& context_;
    const std::shared_ptr<const TerrainView> terrain_;
    const Landscape::Item item_;
    Feature moved_;
    const Grip grip_;
    const Pointer pressed_;
    const glm::ivec2 start_;
    std::function<void()> clicked_;
    bool hasMoved_ = false;
    std::optional<glm::ivec2> aimed_;
    OperationArguments arguments_;
};

/// Selects a stroke, a stamp, a lake or a path, and changes it.
class FeatureTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        context.requireWholeView();
        const auto terrain = context.session->streamer().view();
        const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain);
        const std::optional<Landscape::Item> chosen = selected();
        if (!place) {
            context.feature.reset();
            return nullptr;
        }
        if (const auto grip = chosen ? gripOf(*chosen->feature, pointer, *place, *terrain) : std::nullopt;
            grip && chosen) {
            if (grip->kind != Grip::Kind::Point || !pointer.shift)
                return std::make_unique<FeatureDrag>(context, *chosen, *grip, pointer, *place);
            removePoint(*chosen, grip->point);
            return nullptr;
        }
        const std::vector<Landscape::Item> found = under(pointer, *place, *terrain);
        // A drag moves what is selected, and a click goes on to what else lies here.
        const auto same =
            std::ranges::find(found, context.feature, [](const auto& item) { return std::optional(item.id); });
        if (same != found.end())
            return std::make_unique<FeatureDrag>(
                context, *same, Grip(), pointer, *place,
                [this, next = (same + 1 == found.end() ? found.front() : same[1]).id] { context.feature = next; });
        context.feature = found.empty() ? std::nullopt : std::optional(found.front().id);
        return nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        constexpr std::size_t maxLines = 20'000;
        const auto terrain = context.session->streamer().view();
        const auto generator = context.generator();
        for (const auto& [course, layer] : generator->landscape().courses())
            if (marks.lines.size() < maxLines)
                Draper{marks, *terrain, addingColour}.band(
                    lineOf(*course), course->points.size() > 1 ? 0 : course->options.number("radius"), 0.8f);
        if (const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain))
            if (const std::vector<Landscape::Item> found = under(pointer, *place, *terrain); !found.empty())
                Draper{marks, *terrain, addingColour}.feature(*found.front().feature, 2);
        const std::optional<Landscape::Item> chosen = selected();
        if (!chosen)
            return;
        const Draper draper{marks, *terrain, selectionColour};
        draper.feature(*chosen->feature, 2.5f);
        const std::vector<glm::ivec2> points = pointsOf(*chosen->feature);
        if (points.size() <= maxHandles)
            for (const glm::ivec2 point : points)
                draper.dot(point, 10);
        if (isStamp(*chosen->feature))
            draper.dot(stampHandle(points.front(), settingsOf(*chosen->feature)), 12);
    }

    std::string hint() const override
    {
        const std::optional<Landscape::Item> chosen = selected();
        if (!chosen)
            return "Click a stroke, a stamp, a lake or a path, here or on the map";
        return std::format("Selected: {} · Drag it or {} · Click again: the next here · <selection.delete>: delete",
                           kindOf(*chosen->feature),
                           isStamp(*chosen->feature) ? "its handle"
                                                     : "a point · Ctrl: add a point · Shift: remove one");
    }

    ToolOptions options() override
    {
        const auto get = [this] {
            const std::optional<Landscape::Item> chosen = selected();
            return chosen ? ToolOption::SettingList::Shown{specsOf(*chosen->feature), settingsOf(*chosen->feature),
                                                           chosen->id.longForm()}
                          : ToolOption::SettingList::Shown();
        };
        const auto set = [this](const Settings& change, bool isFinal) {
            if (context.feature && isFinal)
                context.apply(operationNamed("feature.set"), changing(*context.feature, change));
            else if (context.feature)
                context.preview(operationNamed("feature.set"), changing(*context.feature, change));
        };
        const auto heading = [this] {
            const std::optional<Landscape::Item> chosen = selected();
            return chosen ? std::format("Selected: {} {}", kindOf(*chosen->feature), chosen->id.number)
                          : "Click a stroke, a stamp, a lake or a path to change it.";
        };
        return {{"featureName", "", ToolOption::Note{heading}},
                {"featureSettings", "", ToolOption::SettingList{get, set}},
                {"", "", ToolOption::Actions{{"selection.delete"}, 1}, [this] { return canRemove(); }}};
    }

    bool canRemove() const override { return selected().has_value(); }

    void remove() override
    {
        if (const std::optional<FeatureId> id = std::exchange(context.feature, std::nullopt))
            context.apply(operationNamed("feature.delete"), changing(*id));
    }

private:
    using Grip = FeatureDrag::Grip;

    std::optional<Landscape::Item> selected() const
    {
        const auto generator = context.generator();
        const Feature* feature = generator && context.feature ? generator->landscape().find(*context.feature) : nullptr;
        if (feature == nullptr || !context.feature)
            return std::nullopt;
        return Landscape::Item{*context.feature, {generator, feature}};
    }

    std::vector<Landscape::Item> under(const Pointer& pointer, glm::ivec2 place, const TerrainView& terrain) const
    {
        return featuresAt(context.generator()->landscape(), place,
                          grabDistance * metresPerPixelAt(place, pointer, terrain));
    }

    static std::optional<Grip> gripOf(const Feature& feature, const Pointer& pointer, glm::ivec2 place,
                                      const TerrainView& terrain)
    {
        const std::vector<glm::ivec2> points = pointsOf(feature);
        const auto pixels = [&](glm::dvec2 point) { return pixelsTo(point, pointer, terrain); };
        if (isStamp(feature))
            return pixels(stampHandle(points.front(), settingsOf(feature))) < grabDistance
                       ? std::optional(Grip{Grip::Kind::Handle})
                       : std::nullopt;
        if (pointer.control) {
            // Beyond an end, the new point lengthens the line.
            const std::pair<double, std::size_t> onLine = nearestOnLine(points, place);
            const double reach = onLine.first + 1e-6;
            if (glm::distance(glm::dvec2(points.back()), glm::dvec2(place)) <= reach)
                return Grip{Grip::Kind::NewPoint, points.size()};
            return Grip{Grip::Kind::NewPoint,
                        glm::distance(glm::dvec2(points.front()), glm::dvec2(place)) <= reach ? 0 : onLine.second};
        }
        const auto nearest = std::ranges::min_element(points, {}, pixels);
        if (points.size() > maxHandles || pixels(*nearest) >= grabDistance)
            return std::nullopt;
        return Grip{Grip::Kind::Point, static_cast<std::size_t>(nearest - points.begin())};
    }

    void removePoint(const Landscape::Item& item, std::size_t point) const
    {
        std::vector<glm::ivec2> points = pointsOf(*item.feature);
        if (points.size() == 1)
            throwError(ErrorCode::Invalid, "this is its only point, so delete the whole of it instead");
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(point));
        OperationArguments arguments = changing(item.id);
        arguments.setPoints(points);
        context.apply(operationNamed("feature.set"), arguments);
    }
};

} // namespace

const ToolType featureTool{.id = "adjust",
                           .name = "Ad&just",
                           .icon = "adjust",
                           .help = "Select a stroke, a stamp, a lake or a path, to move, change or delete it",
                           .make = makeTool<FeatureTool>,
                           .key = "V",
                           .layerKind = nullptr,
                           .usesMask = false,
                           .worksOnMap = true};

} // namespace terrane
