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

Operation::Write onNamedLayer(const std::function<void(const LayerChange&)>& change)
{
    return [change](Action& action, const EditContext& context, const OperationArguments& given) {
        Layers layers = action.layers();
        change({action, context, given, layers, layers.begin() + indexOfLayer(layers, given.get<std::string>("name"))});
        if (layers != action.layers())
            action.setLayers(layers);
    };
}

/// Each kind but the first is chosen by a flag that has its id.
void writeAddLayer(Action& action, const EditContext& /*context*/, const OperationArguments& given)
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

void changeSetting(const LayerKind* kind, const SettingSpec& spec, const LayerChange& change)
{
    Layer& layer = *change.layer;
    if (!layer.settings.contains(spec.key))
        throwError(ErrorCode::Invalid, "the layer {:?} holds {}, and only a {} layer has a {}", layer.name,
                   layer.kind->contents, kind->adjective, spec.key);
    layer.settings[spec.key] =
        valueOrThrow(spec.parse(spec.type == SettingType::Integer ? std::to_string(change.given.get<int>("to"))
                                                                  : change.given.get<std::string>("to")));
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
    const Parameter pad{"pad", Type::Flag, Optional, "", "Also level the ground around each"};
    const Parameter box{"box", Type::Box, Optional, boxParameter().placeholder,
                        "Instead make one piece of all that is seen in a box, land and air too"};
    std::vector adding{name};
    for (const LayerKind* kind : std::span(layerKinds).subspan(1))
        adding.push_back({std::string(kind->id), Type::Flag, Optional, "",
                          std::format("For {}, instead of {}", kind->contents, layerKinds.front()->contents)});
    std::vector<Operation> all{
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
        {"layer.merge", "Merge Layers", "Merge a layer into the one beneath", {name}, onNamedLayer(mergeDown), never},
        {"layer.delete", "Delete Layer", "Delete a layer and what is in it", {name}, onNamedLayer(removeLayer), never},
        {"layer.anchor",
         "Anchor",
         "Make each separate part of a layer follow the ground under its centre",
         {anyName, pad, box},
         writeAnchorLayer},
        {"layer.release", "Release", "Fix a layer's anchored pieces where they are", {anyName}, writeReleaseLayer}};
    // Kinds that share a setting's key share its operation, and so must declare it alike.
    for (const LayerKind* kind : layerKinds)
        for (const SettingSpec& spec : kind->settings()) {
            const bool isInteger = spec.type == SettingType::Integer;
            const Parameter value{"to",
                                  isInteger ? Type::Integer : Type::Text,
                                  Required,
                                  "VALUE",
                                  isInteger ? std::format("From {} to {}", spec.minimum, spec.maximum) : "",
                                  spec.minimum,
                                  spec.maximum};
            if (!std::ranges::contains(all, "layer." + spec.key, &Operation::id))
                all.push_back({"layer." + spec.key,
                               "Layer " + spec.label,
                               spec.help,
                               {name, value},
                               onNamedLayer(std::bind_front(changeSetting, kind, spec)),
                               never});
        }
    return all;
}

} // namespace terrane
