#include "tools/land_aim.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

/// Shows a heightmap or a coast in the land, to be moved, turned and scaled before it is stored.
class StampTool : public Tool {
public:
    explicit StampTool(ToolContext& shared) : Tool(shared)
    {
        constexpr double usualHeight = 150;
        for (const BrushType* brush : brushTypes)
            if (brush->isStamp)
                modes_.push_back({brush, settingsOf(newStroke(*brush))});
        modes_.front().settings["by"] = usualHeight;
    }

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        context.requireWholeView();
        if (toText(mode().settings.at("file")).empty())
            throwError(ErrorCode::Invalid, "choose an image in the Tools panel first");
        auto terrain = context.session->streamer().view();
        const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain);
        if (!place)
            return nullptr;
        const bool turns =
            centre_ && pixelsTo(stampHandle(*centre_, mode().settings), pointer, *terrain) < grabDistance;
        return std::make_unique<Placing>(*this, std::move(terrain), *place, turns);
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        const auto terrain = context.session->streamer().view();
        const Draper draper{marks, *terrain, changingColour};
        if (!centre_) {
            if (const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain))
                draper.ring(*place, Options(mode().settings).number("size") / 2, 2);
            return;
        }
        // Only the preview has read the image, and knows its shape.
        for (const auto shown = context.session->snapshot().shown;
             const auto& [stroke, layer] : shown->landscape().strokes() | std::views::reverse)
            if (&stroke->brush.type() == mode().brush && stroke->path.front().from == *centre_) {
                draper.feature(*stroke, 2);
                break;
            }
        const glm::dvec2 handle = stampHandle(*centre_, mode().settings);
        draper.line(*centre_, handle, 1);
        draper.dot(*centre_, 8);
        draper.dot(handle, 12);
    }

    std::string hint() const override
    {
        return centre_ ? "Drag: move · Drag the handle: turn and scale · Enter: stamp · Esc: cancel"
                       : "Click here or on the map to try the image there · <tool.smaller> <tool.larger>: size";
    }

    ToolOptions options() override
    {
        ToolOption::Choice modes{chosen_, {}};
        for (const Mode& mode : modes_)
            modes.buttons.push_back({mode.brush->mode.icon, mode.brush->mode.button});
        const auto set = [this](const Settings& change, bool) {
            // A stamp either adds to the ground or sets it.
            if (Settings& settings = mode().settings; change.contains("by"))
                settings["range"] = std::string();
            else if (!Options(change).text("range").empty())
                settings["by"] = 0.0;
            assignAll(mode().settings, change);
        };
        return {{"stampMode", "", modes},
                {"stampSettings", "",
                 ToolOption::SettingList{[this] {
                                             return ToolOption::SettingList::Shown{specsOf(newStroke(*mode().brush)),
                                                                                   mode().settings, chosen_};
                                         },
                                         set}}};
    }

    void adjust(int steps) override
    {
        const BrushType& brush = *mode().brush;
        mode().settings["size"] =
            1.0 * std::max(adjusted(Options(mode().settings).integer("size"), steps, 2 * brush.maxRadius),
                           2 * brush.minRadius);
    }

    void nextMode() override { chosen_ = (chosen_ + 1) % static_cast<int>(modes_.size()); }

    bool hasUnfinished() const override { return centre_.has_value(); }

    void confirm() override
    {
        context.apply(operation(), arguments());
        drop();
    }

    void drop() override
    {
        centre_.reset();
        shown_ = {};
    }

    void follow(const Pointer& /*pointer*/) override
    {
        if (centre_ && std::exchange(shown_, {*centre_, mode().settings}) != shown_)
            context.preview(operation(), arguments());
    }

private:
    struct Mode {
        const BrushType* brush;
        Settings settings;
    };

    class Placing : public Gesture {
    public:
        Placing(StampTool& tool, std::shared_ptr<const TerrainView> terrain, glm::ivec2 pressed, bool turns)
            : tool_(tool),
              terrain_(std::move(terrain)),
              centreBefore_(tool.centre_),
              before_(tool.mode().settings),
              turns_(turns)
        {
            if (centreBefore_ &&
                glm::distance(glm::dvec2(*centreBefore_), glm::dvec2(pressed)) < Options(before_).number("size") / 2)
                offset_ = *centreBefore_ - pressed;
        }

        void drag(const Pointer& pointer) override
        {
            const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain_);
            if (place && turns_)
                assignAll(tool_.mode().settings,
                          stampSettingsFor(centreBefore_.value_or(*place), *place, pointer.shift));
            else if (place)
                tool_.centre_ = *place + offset_;
        }

        void finish() override {}

        void cancel() override
        {
            tool_.drop();
            tool_.context.discardPreview();
            tool_.centre_ = centreBefore_;
            tool_.mode().settings = before_;
        }

        void mark(Marks& marks, const Pointer& pointer) const override { tool_.mark(marks, pointer); }
        std::string hint() const override { return turns_ ? "Shift: steps of 15° · Esc: back" : "Esc: back"; }

    private:
        StampTool& tool_;
        const std::shared_ptr<const TerrainView> terrain_;
        const std::optional<glm::ivec2> centreBefore_;
        const Settings before_;
        const bool turns_;
        glm::ivec2 offset_{};
    };

    Mode& mode() { return modes_[chosen_]; }
    const Mode& mode() const { return modes_[chosen_]; }
    const Operation& operation() const { return operationNamed(std::format("edit.{}", mode().brush->id)); }

    OperationArguments arguments() const
    {
        return {{"at", centre_.value_or(glm::ivec2())},
                {"settings", mode().settings},
                {"layer", context.layer(landscapeLayers)}};
    }

    std::vector<Mode> modes_;
    int chosen_ = 0;
    std::optional<glm::ivec2> centre_;
    std::pair<glm::ivec2, Settings> shown_;
};

} // namespace

const ToolType stampTool{.id = "stamp",
                         .name = "S&tamp",
                         .icon = "stamp",
                         .help = "Stamp a heightmap on the land, or lay a drawing over it as a coast",
                         .make = makeTool<StampTool>,
                         .key = "K",
                         .layerKind = &landscapeLayers,
                         .usesMask = false,
                         .worksOnMap = true};

} // namespace terrane
