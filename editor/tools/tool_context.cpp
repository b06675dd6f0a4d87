#include "tools/tool_context.hpp"

#include "base/text.hpp"
#include "edit/join_table.hpp"

namespace terrane {

void FloatingPaste::turn(Orientation by)
{
    const glm::ivec3 middle = placement.corner + box().size() / 2;
    placement.orientation = placement.orientation.then(by);
    placement.corner = middle - box().size() / 2;
}

IsOwnBlock ToolContext::ownBlocks() const
{
    return [this](Block block) { return generator()->looks().declared().contains(block.name()); };
}

Mix ToolContext::mix() const
{
    return valueOrThrow(Mix::parse(options.blocks, ownBlocks()));
}

void ToolContext::pickBlock(const Pointer& pointer)
{
    if (const auto hit = pick(pointer, false))
        options.blocks = (pointer.shift ? mix().with(asHeld(hit->block)) : Mix(asHeld(hit->block))).text();
}

void ToolContext::turnHeldBlock(const Pointer& pointer)
{
    const Mix held = mix();
    if (held.parts().size() > 1)
        throwError(ErrorCode::Invalid, "a mix cannot be turned; choose one block");
    const Block block = held.parts().front().block;
    const std::optional<Spot> spot = spotFor(block, pointer);
    const Click click = spot ? spot->click : Click{.yaw = pointer.camera.yaw};
    if (const Block turned = turnedInHand(block, click); turned != block)
        options.blocks = typedTextOf(turned);
}

std::optional<ToolContext::Spot> ToolContext::spotFor(Block held, const Pointer& pointer) const
{
    constexpr int maxWaters = 16;
    Click click{.yaw = pointer.camera.yaw, .pitch = pointer.camera.pitch};
    Ray ray = pointer.ray();
    const auto entryInto = [&](const RayHit& hit) {
        const glm::dvec3 normal(hit.normal);
        const double along =
            glm::dot(glm::dvec3(hit.voxel) + 0.5 + normal / 2.0 - ray.origin, normal) / glm::dot(ray.direction, normal);
        return std::isfinite(along) ? ray.origin + ray.direction * along : glm::dvec3(hit.voxel) + 0.5;
    };
    std::optional<RayHit> hit = pick(pointer, true);
    // A block that can stand in water is aimed through the water.
    for (int pass = 0; pass < maxWaters && hit && hit->form == Form::Water && belongsInWater(held); ++pass) {
        ray.origin = glm::clamp(entryInto(*hit), glm::dvec3(hit->voxel) + 0.001, glm::dvec3(hit->voxel) + 0.999);
        const std::optional<RayHit> deeper = session->streamer().view()->pick(ray, pointer.distance, true);
        if (!deeper)
            break;
        hit = deeper;
    }
    if (!hit)
        return spaceAt(pointer).transform([&](glm::ivec3 voxel) { return Spot{voxel, click}; });
    click.face = static_cast<int>(std::ranges::find(directionSteps, hit->normal) - directionSteps.begin()) % 6;
    const bool goesInto =
        combinedState(held, hit->block, click.face) || (hit->form == Form::Shaped && isReplaceable(hit->block));
    const glm::ivec3 voxel = goesInto ? hit->voxel : hit->voxel + hit->normal;
    click.spot = entryInto(*hit) - glm::dvec3(voxel);
    return Spot{voxel, click};
}

Mask ToolContext::mask() const
{
    const MaskOptions& wanted = options.mask;
    if (wanted.onlySelection && !selection)
        throwError(ErrorCode::Invalid, "the mask keeps edits in the selection, and nothing is selected");
    Mask result{.onlyAir = wanted.onlyAir, .onlySurface = wanted.onlySurface, .ceiling = ceiling};
    if (!trimmed(wanted.blocks).empty())
        result.blocks =
            valueOrThrow(BlockFilter::parse(wanted.blocks, ownBlocks()).transform_error([](const Error& error) {
                return Error{error.code, "in the mask, " + error.message};
            }));
    if (!trimmed(wanted.where).empty())
        result.where = std::make_shared<const MaskExpression>(wanted.where, AssetFile::ofImage, ownBlocks());
    if (wanted.onlySelection)
        result.within = selection;
    return result;
}

void ToolContext::apply(const Operation& operation, OperationArguments arguments) const
{
    session->submit([&operation, given = std::move(arguments)](
                        const EditContext& context) { return operation.run(context, given); },
                    operation.label);
}

void ToolContext::preview(const Operation& operation, OperationArguments arguments) const
{
    session->previewLandscape([&operation, given = std::move(arguments)](const EditContext& context) {
        return operation.preview(context, given);
    });
}

void ToolContext::requireWholeView() const
{
    if (ceiling)
        throwError(ErrorCode::Invalid,
                   "a landscape stroke would change what the height slice hides; end the slice first");
}

void ToolContext::select(const Box& box)
{
    const Box world = height.bounds();
    selection = Box::between(glm::clamp(box.min, world.min, world.max), glm::clamp(box.max, world.min, world.max));
}

std::optional<RayHit> ToolContext::pick(const Pointer& pointer, bool throughPlants) const
{
    return pointer.inView ? session->streamer().view()->pick(pointer.ray(), pointer.distance, throughPlants)
                          : std::nullopt;
}

std::optional<glm::ivec3> ToolContext::solidAt(const Pointer& pointer) const
{
    return pick(pointer, true).transform([](const RayHit& hit) { return hit.voxel; });
}

std::optional<glm::ivec3> ToolContext::spaceAt(const Pointer& pointer, double fallbackDistance, bool throughTrees) const
{
    if (const auto hit = throughTrees && pointer.inView
                             ? session->streamer().view()->pickThroughTrees(pointer.ray(), pointer.distance)
                             : pick(pointer, true))
        return hit->voxel + hit->normal;
    if (!pointer.inView || !pointer.overNothing)
        return std::nullopt;
    return glm::ivec3(glm::floor(pointer.camera.position + pointer.ray().direction * fallbackDistance));
}

} // namespace terrane
