#include "edit/layers.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

constexpr std::size_t longestName = 200;

Result<std::size_t> findLayer(const Layers& layers, std::string_view name)
{
    const auto found = std::ranges::find(layers, trimmed(name), &Layer::name);
    if (found == layers.end())
        return failure("there is no layer {:?}; the world has {}", name,
                       joined(layers | std::views::transform(&Layer::name)));
    return found - layers.begin();
}

std::string unusedName(const Layers& layers, std::string_view name)
{
    name = trimmed(name);
    if (name.empty() || name.size() > longestName || name.contains('\n'))
        abortWith("a layer's name is one line of 1 to {} bytes", longestName);
    if (findLayer(layers, name))
        abortWith("there is already a layer {:?}", name);
    return std::string(name);
}

/// One step that changes the list of layers, unless `change` leaves it the same.
Result<Change> changeLayer(World& world, std::string_view label, std::string_view name,
                           const std::function<void(Action&, Layers&, Layers::iterator)>& change)
{
    return world.perform(label, [&](Action& action) {
        Layers layers = action.layers();
        change(action, layers, layers.begin() + static_cast<std::ptrdiff_t>(orAbort(findLayer(layers, name))));
        if (layers != action.layers())
            action.setLayers(layers);
    });
}

/// Empties a layer, onto another if one is given.
void emptyLayer(Action& action, LayerId layer, std::optional<LayerId> onto, const JobControl& job)
{
    const std::vector<ChunkPos> chunks = action.chunksOf(layer);
    double done = 0;
    for (const ChunkPos at : chunks) {
        if (onto) {
            std::optional<BlobId> merged = action.chunkBlob(layer, at);
            if (const std::optional<BlobId> lower = action.chunkBlob(*onto, at)) {
                Patch patch = action.load(lower);
                patch.overlay(action.load(merged));
                merged = action.save(patch);
            }
            action.setChunkBlob(*onto, at, merged);
        }
        action.setChunkBlob(layer, at, std::nullopt);
        job.report(++done / static_cast<double>(chunks.size()));
    }
}

} // namespace

Result<LayerId> layerToWrite(const Layers& layers, std::string_view name)
{
    if (name.empty()) {
        const auto top = std::ranges::find_last_if(layers, &Layer::visible);
        if (top.empty())
            return failure("every layer is hidden; show one to edit it");
        return top.front().id;
    }
    return findLayer(layers, name).and_then([&](std::size_t index) -> Result<LayerId> {
        if (!layers[index].visible)
            return failure("the layer {:?} is hidden; show it to edit it", name);
        return layers[index].id;
    });
}

std::vector<LayerId> layersToStamp(const Layers& layers, LayerId chosen, bool erases)
{
    if (!erases)
        return {chosen};
    return {std::from_range, layers | std::views::filter(&Layer::visible) | std::views::transform(&Layer::id)};
}

Result<Change> addLayer(World& world, std::string_view name)
{
    return world.perform("Add Layer", [&](Action& action) {
        Layers layers = action.layers();
        layers.push_back({std::ranges::max(layers, {}, &Layer::id).id + 1, unusedName(layers, name)});
        action.setLayers(layers);
    });
}

Result<Change> showLayer(World& world, std::string_view name, bool visible)
{
    return changeLayer(world, visible ? "Show Layer" : "Hide Layer", name,
                       [&](Action&, Layers&, Layers::iterator layer) { layer->visible = visible; });
}

Result<Change> renameLayer(World& world, std::string_view name, std::string_view newName)
{
    return changeLayer(world, "Rename Layer", name, [&](Action&, Layers& layers, Layers::iterator layer) {
        if (trimmed(newName) != layer->name)
            layer->name = unusedName(layers, newName);
    });
}

Result<Change> moveLayer(World& world, std::string_view name, int place)
{
    return changeLayer(world, "Reorder Layers", name, [&](Action&, Layers& layers, Layers::iterator layer) {
        if (place < 0 || place >= std::ssize(layers))
            abortWith("the layer {:?} cannot go there: the world has only {}", name, layers.size());
        Layer moved = std::move(*layer);
        layers.erase(layer);
        layers.insert(layers.begin() + place, std::move(moved));
    });
}

Result<Change> mergeLayerDown(World& world, std::string_view name, const JobControl& job)
{
    return changeLayer(world, "Merge Layers", name, [&](Action& action, Layers& layers, Layers::iterator layer) {
        if (layer == layers.begin())
            abortWith("the layer {:?} has none beneath it to merge into", name);
        const Layer& lower = *std::prev(layer);
        if (!layer->visible || !lower.visible)
            abortWith("the layer {:?} is hidden; show it to merge it", lower.visible ? layer->name : lower.name);
        emptyLayer(action, layer->id, lower.id, job);
        layers.erase(layer);
    });
}

Result<Change> deleteLayer(World& world, std::string_view name, const JobControl& job)
{
    return changeLayer(world, "Delete Layer", name, [&](Action& action, Layers& layers, Layers::iterator layer) {
        if (layers.size() == 1)
            abortWith("{:?} is the only layer, and a world keeps one", name);
        emptyLayer(action, layer->id, std::nullopt, job);
        layers.erase(layer);
    });
}

} // namespace terrane
