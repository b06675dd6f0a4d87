#include "tools/workspace.hpp"

#include "base/text.hpp"

namespace terrane {

void Ghost::turn(Orientation by)
{
    const glm::ivec3 middle = placement.corner + box().size() / 2;
    placement.orientation = placement.orientation.then(by);
    placement.corner = middle - box().size() / 2;
}

Mix Workspace::mix() const
{
    return orAbort(Mix::parse(options.blocks));
}

Mask Workspace::mask() const
{
    const MaskOptions& wanted = options.mask;
    if (wanted.onlySelection && !selection)
        abortWith("the mask keeps edits in the selection, and nothing is selected");
    Mask result{.onlyAir = wanted.onlyAir, .onlySurface = wanted.onlySurface, .ceiling = ceiling};
    if (!trimmed(wanted.blocks).empty())
        result.blocks = orAbort(BlockFilter::parse(wanted.blocks).transform_error([](const Error& error) {
            return Error{"in the mask, " + error.message};
        }));
    if (wanted.onlySelection)
        result.within = selection;
    return result;
}

void Workspace::select(const Box& box)
{
    const Box world = height.bounds();
    selection = Box::between(glm::clamp(box.min, world.min, world.max), glm::clamp(box.max, world.min, world.max));
}

std::optional<RayHit> Workspace::pick(const Pointer& pointer, bool throughPlants) const
{
    return pointer.inView ? session.streamer().pick(pointer.ray(), pointer.distance, throughPlants) : std::nullopt;
}

std::optional<glm::ivec3> Workspace::solidAt(const Pointer& pointer) const
{
    return pick(pointer, true).transform([](const RayHit& hit) { return hit.voxel; });
}

std::optional<glm::ivec3> Workspace::spaceAt(const Pointer& pointer, double armsLength) const
{
    if (const auto hit = pick(pointer, true))
        return hit->voxel + hit->normal;
    if (!pointer.inView || !pointer.overNothing)
        return std::nullopt;
    return glm::ivec3(glm::floor(pointer.camera.position + pointer.ray().direction * armsLength));
}

} // namespace terrane
