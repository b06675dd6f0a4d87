#include "base/text.hpp"
#include "edit/anchors.hpp"
#include "edit/layers.hpp"
#include "operations/option_changes.hpp"
#include "world/presets.hpp"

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
        const auto layer = layers.begin() + indexOfLayer(layers, given.get<std::string>("name"));
        action.describe(layer->name);
        change({action, context, given, layers, layer});
        if (layers != action.layers())
            action.setLayers(layers);
    };
}

void changeSettings(Layer& layer, const Settings& changes, const EditContext& context)
{
    Options options(layer.settings, layer.assets);
    changeOptions(options, layer.kind->settings(), changes, context,
                  std::format("the {} layer {:?}", layer.kind->adjective, layer.name));
    layer.settings = std::move(options.values);
    layer.assets = std::move(options.assets);
}

Layer& newestOf(Layers& layers)
{
    return *std::ranges::max_element(layers, {}, &Layer::id);
}

std::string kindNames(std::string_view separator)
{
    return joined(layerKinds | std::views::transform(&LayerKind::id), separator);
}

void writeAddLayer(Action& action, const EditContext& context, const OperationArguments& given)
{
    const auto typed = given.valueOr<std::string>(
        "kind", std::string(given.valueOr<bool>("landscape") ? landscapeLayers.id : voxelLayers.id));
    const auto* const kind = std::ranges::find(layerKinds, lowered(trimmed(typed)), &LayerKind::id);
    if (kind == layerKinds.end())
        throwError(ErrorCode::Malformed, "a layer's kind is one of {}, not {:?}", kindNames(", "), typed);
    // Without a kind, a setting more likely means that the kind was forgotten.
    if (const Settings settings = settingsIn(given); *kind == &voxelLayers && !given.has("kind") && !settings.empty())
        throwError(ErrorCode::Invalid, "a layer with the setting {} needs its kind, one of {}", settings.begin()->first,
                   kindNames(", "));
    const auto name = given.find<std::string>("name");
    Layers layers = withNewLayer(action.layers(), name, **kind);
    changeSettings(newestOf(layers), settingsIn(given), context);
    action.describe(newestOf(layers).name);
    action.setLayers(layers);
}

/// Adds a layer like another. Without a name, it gets that one's, with a number if need be.
Layer& addLike(Layers& layers, const Layer& model, const std::optional<std::string>& name)
{
    std::string unused = model.name;
    for (int number = 2; std::ranges::contains(layers, unused, &Layer::name); ++number)
        unused = std::format("{} {}", model.name, number);
    layers = withNewLayer(layers, name.value_or(unused), *model.kind);
    Layer& added = newestOf(layers);
    added.settings = model.settings;
    added.assets = model.assets;
    return added;
}

void duplicateLayer(const LayerChange& change)
{
    const Layer original = *change.layer;
    Layer& copy = addLike(change.layers, original, change.given.find<std::string>("new_name"));
    copy.visible = original.visible;
    copyContent(change.action, original.id, copy.id, change.context.job);
}

void writeLoadedPreset(Action& action, const EditContext& context, const OperationArguments& given)
{
    Layers layers = action.layers();
    Layer& added =
        addLike(layers, loadPreset(context.findFile(given.get<std::string>("preset")), context.world.folder()),
                given.find<std::string>("name"));
    changeSettings(added, {}, context);
    action.describe(added.name);
    action.setLayers(layers);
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
    if (!layer.settings.contains("strength"))
        throwError(ErrorCode::Invalid,
                   "the layer {:?} holds {}, and only a landscape, cover or scatter layer has a strength", layer.name,
                   layer.kind->contents);
    changeSettings(layer, {{"strength", std::int64_t{change.given.get<int>("to")}}}, change.context);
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
    const Parameter strength{"to", Type::Integer, Required, "PERCENT", "From 0 to 100", 0, 100};
    const Parameter preset{"preset", Type::Text, Required, "", "The preset's folder"};
    const auto otherName = [](const char* key) {
        return Parameter{key, Type::Text, Optional, "", "The new layer's name"};
    };
    std::vector<Parameter> adding{name,
                                  {"kind", Type::Text, Optional, kindNames("|"), "Otherwise it holds voxels"},
                                  {"landscape", Type::Flag, Optional, "", "The same as --kind landscape"}};
    std::vector setting{name};
    for (const LayerKind* kind : layerKinds) {
        addParameters(adding, kind->settings());
        addParameters(setting, kind->settings());
    }
    // Blocks and biomes are checked against the generator's own.
    const auto namesBlocks = [](const OperationArguments& given) { return given.has("block") || given.has("where"); };
    return {
        {"layer.add", "Add Layer", "Add a layer on top of the others of its kind", adding, writeAddLayer, namesBlocks},
        {"layer.set", "Layer Settings", "Change a layer's settings", setting,
         onNamedLayer([](const LayerChange& change) {
             changeSettings(*change.layer, settingsIn(change.given), change.context);
         }),
         namesBlocks},
        {"layer.strength",
         "Layer Strength",
         "Set how strongly a layer acts",
         {name, strength},
         onNamedLayer(changeStrength),
         never},
        {"layer.duplicate",
         "Duplicate Layer",
         "Add a copy of a layer and of what is in it",
         {name, otherName("new_name")},
         onNamedLayer(duplicateLayer),
         never},
        {"layer.save",
         "Save Preset",
         "Save a layer's settings and objects as a preset, in a new folder",
         {name, preset},
         onNamedLayer([](const LayerChange& change) {
             savePreset(*change.layer, change.context.world.folder(), change.given.get<std::string>("preset"));
         }),
         never},
        {"layer.load",
         "Load Preset",
         "Add a layer from a preset",
         {preset, otherName("name")},
         writeLoadedPreset,
         never},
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
}

} // namespace terrane
