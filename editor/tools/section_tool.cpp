#include "tools/land_aim.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

std::optional<glm::ivec2> sectionEndUnder(const Pointer& pointer, const ToolContext& context)
{
    return placeUnder(pointer, *context.session->streamer().view());
}

void markSection(Marks& marks, const SectionLine& line, const ToolContext& context)
{
    const auto terrain = context.session->streamer().view();
    const Draper draper{marks, *terrain, changingColour};
    draper.line(line.from, line.to, 2);
    draper.dot(line.from, 9);
}

class SectionDrag final : public Gesture {
public:
    SectionDrag(ToolContext& context, glm::ivec2 start) : context_(context), line_{start, start} {}

    void drag(const Pointer& pointer) override
    {
        line_.to = sectionEndUnder(pointer, context_).value_or(line_.to);
        if (const glm::ivec2 extent = glm::abs(line_.to - line_.from); pointer.shift) {
            const int shorter = extent.x < extent.y ? 0 : 1;
            line_.to[shorter] = line_.from[shorter];
        }
        viewer_ = pointer.onMap ? std::nullopt
                                : std::optional(glm::ivec2(pointer.camera.position.x, pointer.camera.position.z));
    }

    void finish() override
    {
        if (viewer_ && !line_.isInFront(*viewer_))
            std::swap(line_.from, line_.to);
        context_.section = line_.from == line_.to ? std::nullopt : std::optional(line_);
        context_.cutsAtSection = viewer_.has_value();
    }

    void cancel() override {}
    void mark(Marks& marks, const Pointer& /*pointer*/) const override { markSection(marks, line_, context_); }
    std::string hint() const override { return std::format("{:.0f} m · Shift: along x or z", line_.length()); }

private:
    ToolContext& context_;
    SectionLine line_;
    /// The camera's place, unless the line is drawn on the map.
    std::optional<glm::ivec2> viewer_;
};

class SectionTool final : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        const std::optional<glm::ivec2> start = sectionEndUnder(pointer, context);
        return start ? std::make_unique<SectionDrag>(context, *start) : nullptr;
    }

    void mark(Marks& marks, const Pointer& /*pointer*/) const override
    {
        if (const std::optional<SectionLine> line = context.section)
            markSection(marks, *line, context);
    }

    std::string hint() const override { return "Drag a line, here or on the map · Click: remove it"; }

    ToolOptions options() override
    {
        return {{"cuts",
                 "Cut the land away in front",
                 ToolOption::Toggle{context.cutsAtSection},
                 {},
                 "The cut lasts while this tool is chosen, and changes nothing."},
                ToolOption::note("Shows the ground along a line, with its caves, here and in the Section panel.")};
    }
};

} // namespace

const ToolType sectionTool{.id = "section",
                           .name = "Sectio&n",
                           .icon = "section",
                           .help = "Look inside the ground along a line",
                           .make = makeTool<SectionTool>,
                           .key = "N",
                           .layerKind = nullptr,
                           .usesMask = false,
                           .worksOnMap = true};

} // namespace terrane
