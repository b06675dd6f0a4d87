#include "tools/toolbox.hpp"

#include <ranges>

namespace terrane {
namespace {

ToolOptions describeMask(MaskOptions& mask)
{
    return {{"maskBlocks", "Blocks", ToolOption::Text{mask.blocks, "Any, or such as stone, dirt"}},
            {"maskWhere", "",
             ToolOption::SettingList{
                 [&mask] { return ToolOption::SettingList::Shown{{maskSetting()}, {{"where", mask.where}}}; },
                 [&mask](const Settings& change, bool) { mask.where = toText(change.at("where")); }}},
            {"maskAir", "Air", ToolOption::Toggle{mask.onlyAir}},
            {"maskSurface", "Surface", ToolOption::Toggle{mask.onlySurface}},
            {"maskSelection", "Selection", ToolOption::Toggle{mask.onlySelection}}};
}

/// Skips pieces that are too far away to make out.
void markPieces(Marks& marks, const ToolContext& context, glm::dvec3 eye)
{
    constexpr Colour pieceColour = 0xc58cff;
    for (const Box& box : context.pieces | std::views::transform(&Piece::box))
        if (glm::distance(box.centre(), eye) < 40.0 * std::max(box.size().x, box.size().z))
            marks.addBox(box, pieceColour);
}

/// Entities have no models, so each of those nearby gets a pin.
void markEntities(Marks& marks, const ToolContext& context, glm::dvec3 eye)
{
    constexpr Colour entityColour = 0xff7ad9;
    constexpr int reach = 64;
    constexpr std::size_t maxMarked = 500;
    std::vector<glm::dvec3> places;
    const glm::ivec3 middle(glm::floor(eye));
    forEachIn(Box{{middle.x - reach, 0, middle.z - reach}, {middle.x + reach, 0, middle.z + reach}}.chunks(),
              [&](ChunkPos at) {
                  if (const auto column = context.session->streamer().column({at.x, at.z}))
                      for (const glm::vec3 local : column->entities())
                          if (const glm::dvec3 place = glm::dvec3(at * chunkSide) + glm::dvec3(local);
                              glm::distance(place, eye) < reach)
                              places.push_back(place);
              });
    std::ranges::sort(places, {}, [&](glm::dvec3 place) { return glm::distance(place, eye); });
    for (const glm::dvec3 place : places | std::views::take(maxMarked)) {
        const glm::dvec3 head = place + glm::dvec3(0, 0.9, 0);
        marks.lines.push_back({place, head, entityColour, 2});
        marks.lines.push_back({head, head, entityColour, 10});
    }
}

} // namespace

Toolbox::Toolbox(std::function<void(Error)> failed)
    : failed_(std::move(failed)),
      pasteTool_(std::make_unique<PasteTool>(context_)),
      maskOptions_(describeMask(context_.options.mask))
{
    for (const ToolType* type : toolTypes)
        tools_[type] = type->make(context_);
    attach(nullptr);
}

void Toolbox::attach(Session* session, HeightRange height)
{
    gesture_.reset();
    for (const auto& tool : tools_ | std::views::values)
        tool->drop();
    context_ = {session, height, context_.options};
    chosen_ = beforeOneShot_ = toolTypes.front();
    pointer_ = {.camera = {}, .inView = false};
}

void Toolbox::run(const std::function<void()>& steps)
{
    const Result<> done = attempt([&] {
        steps();
        if (gesture_)
            gesture_->drag(pointer_);
        active().follow(pointer_);
    });
    if (done)
        return;
    if (gesture_)
        cancel();
    failed_(done.error());
}

void Toolbox::change(const std::function<void(ToolContext&)>& apply)
{
    pasteTool_->redraw();
    run([&] { apply(context_); });
}

void Toolbox::choose(const ToolType& type)
{
    while (cancel())
        ;
    if (!chosen_->isOneShot)
        beforeOneShot_ = chosen_;
    chosen_ = &type;
    context_.feature.reset();
}

void Toolbox::takeUpBlocks()
{
    if (!toolOf(*chosen_).usesBlocks() && !hasUnfinished())
        choose(placeTool);
}

void Toolbox::nextMode()
{
    if (!gesture_)
        run([&] { active().nextMode(); });
}

void Toolbox::adjust(int steps)
{
    run([&] { active().adjust(steps); });
}

void Toolbox::point(const Pointer& pointer)
{
    run([&] { pointer_ = pointer; });
}

void Toolbox::press(const Pointer& pointer)
{
    pointer_ = pointer;
    if (gesture_)
        return;
    const bool isOneShot = !context_.paste && chosen_->isOneShot;
    run([&] { gesture_ = active().press(pointer); });
    if (isOneShot && !pointer.shift && context_.pick(pointer, false))
        chosen_ = beforeOneShot_;
}

void Toolbox::release(const Pointer& pointer)
{
    point(pointer);
    run([&] {
        if (gesture_)
            gesture_->finish();
        gesture_.reset();
    });
}

void Toolbox::beginPaste(FloatingPaste paste)
{
    choose(*chosen_);
    context_.paste = std::move(paste);
    change([&](ToolContext&) {
        Pointer middle = pointer_;
        middle.at = middle.viewSize / 2.0;
        middle.inView = true;
        pasteTool_->follow(middle);
    });
}

void Toolbox::confirm()
{
    if (!gesture_ && active().hasUnfinished())
        run([&] { active().confirm(); });
}

void Toolbox::remove()
{
    if (canRemove())
        run([&] { active().remove(); });
}

bool Toolbox::cancel()
{
    if (!hasUnfinished())
        return false;
    if (gesture_) {
        std::exchange(gesture_, nullptr)->cancel();
    } else {
        active().drop();
        context_.discardPreview();
    }
    return true;
}

Marks Toolbox::marks() const
{
    Marks marks;
    if (context_.session == nullptr)
        return marks;
    if (context_.selection) {
        marks.selection = {*context_.selection, selectionColour};
        marks.addBox(*context_.selection, selectionColour);
    }
    markEntities(marks, context_, pointer_.camera.position);
    if (chosen_->showsPieces || context_.paste)
        markPieces(marks, context_, pointer_.camera.position);
    if (gesture_)
        gesture_->mark(marks, pointer_);
    else
        active().mark(marks, pointer_);
    return marks;
}

std::string Toolbox::hint() const
{
    return (context_.ceiling ? std::format("Edits stop at y = {} · ", *context_.ceiling) : "") +
           (context_.options.mask.isSet() && (chosen_->usesMask || context_.paste) ? "Masked · " : "") +
           (gesture_ ? gesture_->hint() : active().hint());
}

} // namespace terrane
