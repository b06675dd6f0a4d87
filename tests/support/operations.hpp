#pragma once

// These helpers look operations up by id and run them, as a command or a menu would.

#include "edit/anchors.hpp"
#include "operations/operation.hpp"

namespace terrane::testing {

/// Runs an operation that reads no land.
inline Result<Change> runOn(World& world, std::string_view id, const OperationArguments& arguments)
{
    const auto generator = Generator::unavailable(world.state().recipe, {ErrorCode::Internal, "it reads no land"});
    return operationNamed(id).run({world, *generator}, arguments);
}

inline Result<Change> addLayer(World& world, const std::string& name, const LayerKind& kind = voxelLayers)
{
    return runOn(world, "layer.add", {{"name", name}, {"kind", std::string(kind.id)}});
}

inline Result<Change> applySweep(const EditContext& context, const Sweep& sweep, std::string_view layer = {})
{
    return context.world.perform(labelOf(sweep.stroke.brush.type(), sweep.stroke.brush.amount < 0),
                                 [&](Action& action) { addSweep(action, context, sweep, layer); });
}

inline std::shared_ptr<const Landscape> withSweep(const EditContext& context, const Sweep& sweep,
                                                  std::string_view layer)
{
    return valueOrThrow(context.world.landscapeAfter([&](Action& action) { addSweep(action, context, sweep, layer); }));
}

/// Returns the arguments that add a feature through points.
inline OperationArguments drawnThrough(const std::vector<glm::ivec2>& points, const Settings& settings = {})
{
    OperationArguments arguments{{"settings", settings}};
    arguments.setPoints(points);
    return arguments;
}

inline OperationArguments layerOfKind(const LayerKind& kind, const Settings& settings)
{
    return {{"kind", std::string(kind.id)}, {"settings", settings}};
}

inline Result<Change> showLayer(World& world, const std::string& name, bool visible)
{
    return runOn(world, visible ? "layer.show" : "layer.hide", {{"name", name}});
}

inline Result<Change> renameLayer(World& world, const std::string& name, const std::string& newName)
{
    return runOn(world, "layer.rename", {{"name", name}, {"new_name", newName}});
}

/// `index` counts from 0 at the bottom.
inline Result<Change> moveLayer(World& world, const std::string& name, int index)
{
    return runOn(world, "layer.move", {{"name", name}, {"to", index + 1}});
}

inline Result<Change> setLayerStrength(World& world, const std::string& name, int percent)
{
    return runOn(world, "layer.strength", {{"name", name}, {"to", percent}});
}

inline Result<Change> deleteLayer(World& world, const std::string& name)
{
    return runOn(world, "layer.delete", {{"name", name}});
}

inline Result<Change> mergeLayerDown(const EditContext& context, const std::string& name)
{
    return operationNamed("layer.merge").run(context, {{"name", name}});
}

inline Result<Change> anchorBox(const EditContext& context, const Box& box, AnchorOptions options,
                                const std::string& layer = {})
{
    return operationNamed("selection.anchor")
        .run(context, {{"box", box}, {"pad", options.padded}, {"with_land", options.withLand}, {"layer", layer}});
}

inline Result<Change> anchorLayer(const EditContext& context, const std::string& name, bool padded)
{
    return operationNamed("layer.anchor").run(context, {{"name", name}, {"pad", padded}});
}

inline Result<Change> releaseBox(const EditContext& context, const Box& box)
{
    return operationNamed("selection.release").run(context, {{"box", box}});
}

inline Result<Change> releaseLayer(const EditContext& context, const std::string& name)
{
    return operationNamed("layer.release").run(context, {{"name", name}});
}

} // namespace terrane::testing
