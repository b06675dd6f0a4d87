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

Result<Change> addLayer(World& world, std::string_view name)
{
    name = trimmed(name);
    Layers layers = world.state().layers;
    if (name.empty() || name.size() > longestName || name.contains('\n'))
        return failure("a layer's name is one line of 1 to {} bytes", longestName);
    if (findLayer(layers, name))
        return failure("there is already a layer {:?}", name);
    layers.push_back({std::ranges::max(layers, {}, &Layer::id).id + 1, std::string(name)});
    return world.perform("Add Layer", [&](Action& action) { action.setLayers(layers); });
}

Result<Change> showLayer(World& world, std::string_view name, bool visible)
{
    Layers layers = world.state().layers;
    return findLayer(layers, name).and_then([&](std::size_t index) {
        layers[index].visible = visible;
        return world.perform(visible ? "Show Layer" : "Hide Layer", [&](Action& action) { action.setLayers(layers); });
    });
}

} // namespace terrane
