#include "edit/flood.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

struct FloodOptions {
    Flood kind = Flood::Pour;
    int reach = 32;
};

std::optional<glm::ivec3> floodStart(const ToolContext& context, Flood kind, const Pointer& pointer)
{
    return kind == Flood::Pour ? context.spaceAt(pointer) : context.solidAt(pointer);
}

void markFlood(Marks& marks, glm::ivec3 start, int reach)
{
    marks.addBox({start, start}, changingColour);
    marks.addRing(glm::dvec3(start) + glm::dvec3(0.5, 1, 0.5), reach, changingColour);
}

/// Shows the flood for as long as the button is down, so that the user can look for the right level.
class FloodPreview : public Gesture {
public:
    FloodPreview(ToolContext& context, const FloodOptions& options, glm::ivec3 start)
        : context_(context), options_(options), start_(start)
    {
    }

    void drag(const Pointer& pointer) override
    {
        start_ = floodStart(context_, options_.kind, pointer).value_or(start_);
        if (const auto now = std::tuple(start_, options_.kind, options_.reach); std::exchange(previewed_, now) != now)
            context_.preview(edit());
    }

    void finish() override { context_.apply(edit()); }
    void cancel() override { context_.discardPreview(); }
    void mark(Marks& marks, const Pointer& /*pointer*/) const override { markFlood(marks, start_, options_.reach); }

    std::string hint() const override
    {
        return std::format("Release to keep this · <tool.smaller> <tool.larger>: reach {} m · Esc: cancel",
                           options_.reach);
    }

private:
    Edit edit() const
    {
        return floodFrom(options_.kind, start_, options_.reach, options_.kind == Flood::Drain ? Mix() : context_.mix(),
                         context_.mask());
    }

    ToolContext& context_;
    const FloodOptions& options_;
    glm::ivec3 start_;
    std::optional<std::tuple<glm::ivec3, Flood, int>> previewed_;
};

class FloodTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        const auto start = floodStart(context, options_.kind, pointer);
        return start ? std::make_unique<FloodPreview>(context, options_, *start) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const auto start = floodStart(context, options_.kind, pointer))
            markFlood(marks, *start, options_.reach);
    }

    std::string hint() const override
    {
        constexpr std::array actions{"fill a hollow up to there", "replace the blocks of a kind that touch",
                                     "drain water or lava"};
        return std::format("Click: {} · Hold: preview · <tool.smaller> <tool.larger>: reach {} m",
                           actions[std::to_underlying(options_.kind)], options_.reach);
    }

    bool usesBlocks() const override { return true; }

    ToolOptions options() override
    {
        return {{"floodKind", "",
                 ToolOption::Choice{options_.kind, {{"pour", "Fill"}, {"recolour", "Replace"}, {"drain", "Drain"}}}},
                {"reach", "Reach", ToolOption::Number{options_.reach, 1, maxFloodReach}},
                ToolOption::note("It stops this many metres from where you click.")};
    }

    void adjust(int steps) override { options_.reach = adjusted(options_.reach, steps, maxFloodReach); }
    void nextMode() override { cycle(options_.kind, Flood::Drain); }

private:
    FloodOptions options_;
};

} // namespace

const ToolType floodTool{.id = "flood",
                         .name = "&Flood",
                         .icon = "flood",
                         .help = "Fill a hollow, replace connected blocks, or drain",
                         .make = makeTool<FloodTool>,
                         .key = "Shift+F"};

} // namespace terrane
