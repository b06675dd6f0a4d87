#include "landscape/guide_fields.hpp"

namespace terrane {
namespace {

void addStrokeFields(Guides& guides, std::size_t index, const Landscape& landscape, const Lattice& window,
                     const StrokeInputs& inputs)
{
    const std::size_t entry = guides.entries[index];
    const auto& [stroke, layer] = landscape.strokes()[entry];
    const ReliefType* reliefType = stroke->brush.type().relief;
    if (stroke->options.values.empty())
        return;
    const Lattice lattice = Lattice::covering(stroke->bounds().clippedTo(window.area()), window.step);
    LandReader beneath = inputs.reader(landscape.beneathStroke(entry));
    Sites sites(beneath, lattice.places());
    Relief relief{std::vector<float>(sites.size(), 1), std::vector<float>(sites.size())};
    if (reliefType) {
        reliefType->compute({*stroke, sites, *inputs.resolved(entry)}, relief);
        guides.strokes[index].heightField = guides.add({lattice, std::move(relief.heights)});
        guides.strokes[index].extra = relief.setsLevel ? 1 : 0;
    }
    if (!stroke->options.text("tip").empty())
        applyTip(*stroke, sites, relief.weights);
    std::ranges::transform(relief.weights,
                           landscape.weights(stroke->options.mask(), landscape.layers()[layer].id, sites),
                           relief.weights.begin(), std::multiplies());
    guides.strokes[index].weightField = guides.add({lattice, std::move(relief.weights)});
}

} // namespace

void addFields(Guides& guides, const Landscape& landscape, const Lattice& window, const StrokeInputs& inputs)
{
    std::size_t index = 0;
    for (Guides::Layer& clipped : guides.layers) {
        const std::size_t position = landscape.strokes()[guides.entries[index]].layer;
        for (const std::size_t end = index + clipped.strokeCount; index < end; ++index)
            addStrokeFields(guides, index, landscape, window, inputs);
        if (const Landscape::Layer& layer = landscape.layers()[position]; layer.mask()) {
            LandReader beneath = inputs.reader(landscape.beneathLayer(position));
            Sites sites(beneath, window.places());
            clipped.maskField = guides.add({window, landscape.weights(layer.mask(), layer.id, sites)});
        }
    }
}

} // namespace terrane
