#include "base/text.hpp"
#include "edit/anchors.hpp"
#include "edit/layers.hpp"
#include "operations/operation.hpp"

#include <algorithm>

namespace terrane {
namespace {

/// What an operation on the layer that the argument `name` names works with.
struct LayerChange {
    Action& action;
    const EditContext& context;
    const OperationArguments& given;
    /// The operation changes this copy of the list.
    Layers& layers;
    Layers::iterator layer;
};

Operation::Write onNamedLayer(void (*change)(const LayerChange&))
{
    return [change](Action& action, const EditContext& context, const OperationArguments& given) {
        Layers layers = action.layers();
        change({action, context, given, layers, findLayer(layers, given.get<std::string>("name"))});
        if (layers != action.layers())
            action.setLayers(layers);
    };
}

/// Each kind but the first is chosen by a flag that has its id.
void writeAddLayer(Action& action, const EditContext&, const OperationArguments& given)
{
    const auto* const kind =
        std::ranges::find_if(layerKinds, [&](const LayerKind* each) { return given.valueOr<bool>(each->id); });
    const auto name = given.find<std::string>("name");
    action.setLayers(withNewLayer(action.layers(), name, kind == layerKinds.end() ? *layerKinds.front() : **kind));
}

void changeName(const LayerChange& change)
{
    if (const auto name = change.given.get<std::string>("new_name"); trimmed(name) != change.layer->name)
        change.layer->name = unusedLayerName(change.layers, name);
}

void changePlace(const LayerChange& change)
{
    const int place = change.given.get<int>("to");
    if (place < 1 || place > std::ssize(change.layers))
        throwError(ErrorCode::Invalid, "the layer {:?} cannot go there: the world has only {}", change.layer->name,
                   change.layers.size());
    Layer moved = std::move(*change.layer);
    change.layers.erase(change.layer);
    change.layers.insert(change.layers.begin() + (place - 1), std::move(moved));
}

void changeStrength(const LayerChange& change)
{
    Layer& layer = *change.layer;
    const std::vector<SettingSpec> specs = layer.kind->settings();
    const auto spec = std::ranges::find(specs, "strength", &SettingSpec::key);
    if (spec == specs.end())
        throwError(ErrorCode::Invalid, "the layer {:?} holds {}, and only a landscape layer has a strength", layer.name,
                   layer.kind->contents);
    layer.settings[spec->key] = valueOrThrow(spec->parse(std::to_string(change.given.get<int>("to"))));
}

void mergeDown(const LayerChange& change)
{
    if (change.layer == change.layers.begin())
        throwError(ErrorCode::Invalid, "the layer {:?} has none beneath it to merge into", change.layer->name);
    mergeContent(change.action, change.context, *change.layer, *std::prev(change.layer));
    change.layers.erase(change.layer);
}

void removeLayer(const LayerChange& change)
{
    if (change.layer->storesChunks() && std::ranges::count_if(change.layers, &Layer::storesChunks) == 1)
        throwError(ErrorCode::Invalid, "{:?} is the only layer for blocks, and a world keeps one", change.layer->name);
    deleteContent(change.action, change.layer->id, change.context.job);
    change.layers.erase(change.layer);
}

void writeAnchorLayer(Action& action, const EditContext& context, const OperationArguments& given)
{
    const LayerId layer = valueOrThrow(layerToWrite(action.layers(), given.valueOr<std::string>("name")));
    if (const auto box = given.find<Box>("box"))
        makePieceOfBox(action, context, *box, {given.valueOr<bool>("pad"), true}, layer);
    else
        makePiecesOfLayer(action, context, layer, given.valueOr<bool>("pad"));
}

void writeReleaseLayer(Action& action, const EditContext& context, const OperationArguments& given)
{
    releasePiecesOfLayer(action, context,
                         valueOrThrow(layerToWrite(action.layers(), given.valueOr<std::string>("name"))));
}

} // namespace

std::vector<Operation> layerOperations()
{
    using enum Parameter::Presence;
    using Type = Parameter::Type;
    const auto never = [](const OperationArguments&) { return false; };
    const Parameter name{"name", Type::Text, Required, "", "The layer's name"};
    const Parameter anyName{"name", Type::Text, Optional, "", "Instead of the top visible voxel layer"};
    const Parameter newName{"new_name", Type::Text, Required, "", "Its new name"};
    const Parameter place{
        "to", Type::Integer, Required, "N", "Its place, from 1 at the bottom", 1, std::numeric_limits<int>::max()};
    const Parameter percent{"to", Type::Integer, Required, "PERCENT", "From 0 to 100", 0, 100};
    const Parameter pad{"pad", Type::Flag, Optional, "", "Also level the ground around each"};
    const Parameter box{"box", Type::Box, Optional, boxParameter().form,
                        "Instead make one piece of all that is seen in a box, land and air too"};
    std::vector adding{name};
    for (const LayerKind* kind : std::span(layerKinds).subspan(1))
        adding.push_back({std::string(kind->id), Type::Flag, Optional, "",
                          std::format("For {}, instead of {}", kind->contents, layerKinds.front()->contents)});
    return {
        {"layer.add", "Add Layer", "Add a layer on top of the others of its kind", adding, writeAddLayer, never},
        {"layer.hide",
         "Hide Layer",
         "Hide a layer, and keep what is in it",
         {name},
         onNamedLayer([](const LayerChange& change) { change.layer->visible = false; }),
         never},
        {"layer.show",
         "Show Layer",
         "Show a hidden layer",
         {name},
         onNamedLayer([](const LayerChange& change) { change.layer->visible = true; }),
         never},
        {"layer.rename", "Rename Layer", "Give a layer another name", {name, newName}, onNamedLayer(changeName), never},
        {"layer.move", "Reorder Layers", "Move a layer up or down", {name, place}, onNamedLayer(changePlace), never},
        {"layer.strength",
         "Layer Strength",
         "Set how strongly a landscape layer acts",
         {name, percent},
         onNamedLayer(changeStrength),
         never},
        {"layer.merge", "Merge Layers", "Merge a layer into the one beneath", {name}, onNamedLayer(mergeDown), never},
        {"layer.delete", "Delete Layer", "Delete a layer and what is in it", {name}, onNamedLayer(removeLayer), never},
        {"layer.anchor",
         "Anchor",
         "Make each separate part of a layer follow the ground under its centre",
         {anyName, pad, box},
         writeAnchorLayer},
        {"layer.release", "Release", "Fix a layer's anchored pieces where they are", {anyName}, writeReleaseLayer}};
}

} // namespace terrane
