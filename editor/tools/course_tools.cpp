// The Water and Path tools draw courses, point by point or freehand.

#include "tools/land_aim.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

struct CourseMode {
    const CourseKind* kind;
    /// One click finds the rest of the way.
    bool runsDownhill = false;
    Settings settings = defaultsOf(kind->settings());

    const char* sizeKey() const { return settings.contains("radius") ? "radius" : "width"; }
};

class CourseTool : public Tool {
public:
    CourseTool(ToolContext& shared, const LayerKind* layerKind) : Tool(shared), layerKind_(*layerKind)
    {
        for (const CourseKind* kind : courseKinds)
            if (&layerKindOf(*kind) == layerKind) {
                modes_.push_back({kind});
                if (kind->stage == CourseKind::Stage::River)
                    modes_.push_back({kind, true});
            }
        // Lines that are drawn by hand look best as curves.
        for (CourseMode& mode : modes_) {
            if (mode.settings.contains("curve") && mode.kind != &walls)
                mode.settings["curve"] = 100;
            if (mode.settings.contains("meander"))
                mode.settings["meander"] = 40;
        }
    }

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        context.requireWholeView();
        auto terrain = context.session->streamer().view();
        const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain);
        if (!place)
            return nullptr;
        // The preview may have moved the land since the last click, so the pixel tells a double click.
        if (!points_.empty() && (glm::distance(pointer.at, lastClick_.at) < clickTolerance ||
                                 pixelsTo(points_.back(), pointer, *terrain) < clickTolerance)) {
            confirm();
            return nullptr;
        }
        lastClick_ = pointer;
        return std::make_unique<Drawing>(*this, std::move(terrain), pointer, *place);
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        const auto terrain = context.session->streamer().view();
        const Draper draper{marks, *terrain, addingColour};
        std::vector<glm::ivec2> line = points_;
        if (const std::optional<glm::ivec2> next = placeUnder(pointer, *terrain))
            line.push_back(*next);
        line.erase(std::ranges::unique(line).begin(), line.end());
        draper.feature(Course{mode().kind, line, Options(mode().settings)}, 2);
        for (const glm::ivec2 point : line)
            draper.dot(point, 6);
    }

    std::string hint() const override
    {
        if (!points_.empty())
            return "Click: next point · Double-click or Enter: finish · Backspace: back · Esc: cancel";
        const char* drawing = mode().kind->needsLength() ? "Click its points, or drag" : "Click or drag";
        return std::format("{}, here or on the map · <tool.smaller> <tool.larger>: {} {} m",
                           mode().runsDownhill ? "Click a spring" : drawing, mode().sizeKey(),
                           toText(mode().settings.at(mode().sizeKey())));
    }

    ToolOptions options() override
    {
        ToolOption::Choice modes{chosen_, {}};
        for (const CourseMode& mode : modes_)
            modes.buttons.push_back(
                {mode.runsDownhill ? "spring" : mode.kind->icon, mode.runsDownhill ? "Spring" : mode.kind->button});
        return {
            {"courseMode", "", modes},
            {"courseSettings", "",
             ToolOption::SettingList{
                 [this] { return ToolOption::SettingList::Shown{mode().kind->settings(), mode().settings, chosen_}; },
                 [this](const Settings& change, bool) { assignAll(mode().settings, change); }}}};
    }

    void adjust(int steps) override
    {
        const SettingSpecs specs = mode().kind->settings();
        const SettingSpec& spec = *std::ranges::find(specs, mode().sizeKey(), &SettingSpec::key);
        const int now = Options(mode().settings).integer(spec.key);
        mode().settings[spec.key] = spec.nearest(1.0 * adjusted(now, steps, static_cast<int>(spec.maximum)));
    }

    void nextMode() override { chosen_ = (chosen_ + 1) % static_cast<int>(modes_.size()); }

    bool hasUnfinished() const override { return !points_.empty(); }

    void confirm() override
    {
        if (points_.size() < 2 && mode().kind->needsLength() && !mode().runsDownhill)
            throwError(ErrorCode::Invalid, "a {} needs a second point", mode().kind->id);
        context.apply(operation(), arguments());
        drop();
    }

    void drop() override
    {
        points_.clear();
        shown_ = {};
    }

    void follow(const Pointer& /*pointer*/) override
    {
        if (!points_.empty() && !mode().runsDownhill &&
            std::exchange(shown_, {mode().kind, points_, Options(mode().settings)}) != shown_)
            context.preview(operation(), arguments());
    }

    bool canRemove() const override { return !points_.empty(); }

    void remove() override
    {
        points_.pop_back();
        lastClick_ = {};
        if (points_.empty())
            context.discardPreview();
    }

private:
    /// A click adds a point. A drag adds many, and finishes the course if it began it.
    class Drawing : public Gesture {
    public:
        Drawing(CourseTool& tool, std::shared_ptr<const TerrainView> terrain, const Pointer& pressed, glm::ivec2 place)
            : tool_(tool), terrain_(std::move(terrain)), latest_(pressed), before_(tool.points_.size()), aimed_(place)
        {
            add();
        }

        void drag(const Pointer& pointer) override
        {
            constexpr double pixelsPerPoint = 30;
            const double pixels = glm::distance(pointer.at, latest_.at);
            if (tool_.mode().runsDownhill || pointer.onMap.has_value() != latest_.onMap.has_value() ||
                pixels < clickTolerance)
                return;
            aimed_ = placeUnder(pointer, *terrain_).value_or(aimed_);
            if (pixels >= pixelsPerPoint) {
                add();
                latest_ = pointer;
            }
        }

        void finish() override
        {
            add();
            const CourseMode& mode = tool_.mode();
            if (before_ == 0 && (tool_.points_.size() > 1 || mode.runsDownhill || !mode.kind->needsLength()))
                tool_.confirm();
        }

        void cancel() override
        {
            tool_.points_.resize(std::min(before_, tool_.points_.size()));
            tool_.shown_ = {};
            tool_.context.discardPreview();
        }

        void mark(Marks& marks, const Pointer& pointer) const override { tool_.mark(marks, pointer); }
        std::string hint() const override { return "Drag: draw freehand · Esc: cancel"; }

    private:
        void add()
        {
            std::vector<glm::ivec2>& points = tool_.points_;
            if (points.empty() || (points.back() != aimed_ && points.size() < Course::maxPoints))
                points.push_back(aimed_);
        }

        CourseTool& tool_;
        /// The pointer aims at the land as it was at the press, which the preview then changes.
        const std::shared_ptr<const TerrainView> terrain_;
        Pointer latest_;
        std::size_t before_;
        glm::ivec2 aimed_;
    };

    CourseMode& mode() { return modes_[chosen_]; }
    const CourseMode& mode() const { return modes_[chosen_]; }
    const Operation& operation() const { return operationNamed(std::format("edit.{}", mode().kind->id)); }

    OperationArguments arguments() const
    {
        OperationArguments all{
            {"settings", mode().settings}, {"downhill", mode().runsDownhill}, {"layer", context.layer(layerKind_)}};
        all.setPoints(points_);
        return all;
    }

    const LayerKind& layerKind_;
    std::vector<CourseMode> modes_;
    int chosen_ = 0;
    std::vector<glm::ivec2> points_;
    Pointer lastClick_;
    Course shown_{};
};

} // namespace

const ToolType waterTool{.id = "water",
                         .name = "&Water",
                         .icon = "river",
                         .help = "Add lakes and rivers that follow the land",
                         .make = makeTool<CourseTool, &waterLayers>,
                         .key = "J",
                         .layerKind = &waterLayers,
                         .usesMask = false,
                         .worksOnMap = true};

const ToolType pathTool{.id = "path",
                        .name = "Pat&h",
                        .icon = "road",
                        .help = "Draw roads, walls and tunnels that follow the land",
                        .make = makeTool<CourseTool, &pathLayers>,
                        .key = "P",
                        .layerKind = &pathLayers,
                        .usesMask = false,
                        .worksOnMap = true};

} // namespace terrane
