#include "landscape/highlight.hpp"

namespace terrane {
namespace {

class HighlightFinish final : public Finish {
public:
    void apply(Finishing& finishing, const Weigher& where,
               const std::function<std::vector<Area>(const Area&)>& /*taken*/) const override
    {
        constexpr Colour colour = 0xff2fa8;
        const Block marker = blockNamed(std::format("color:#{:06x}", colour));
        const std::vector<bool> chosen = finishing.columns.chosenBy(where(finishing.columns));
        TileEditor& tile = finishing.tile;
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            if (Surface& surface = tile.surface(pillar); chosen[pillar] && surface.ground) {
                tile.fill(pillar, std::min<int>(finishing.columns.lowestGrounds()[pillar] + 1, *surface.ground),
                          *surface.ground, marker);
                surface.tint = colour;
            }
    }
};

} // namespace

std::shared_ptr<const Landscape> withHighlight(const Landscape& landscape, const Highlight& highlight)
{
    std::vector<Landscape::Layer> layers = landscape.layers();
    const auto own = std::ranges::find(layers, highlight.layer, &Landscape::Layer::id);
    const Options stored = own != layers.end() && own->options ? *own->options : Options();
    Options options = stored.withMask(highlight.mask.value_or(std::string(stored.text("where"))));

    // It takes the place of the layer's own finish and those above, so that it sees the blocks that the mask does.
    if (own != layers.end() && own->finish)
        for (Landscape::Layer& layer : std::span(own, layers.end()))
            layer.finish = nullptr;
    layers.push_back({highlight.layer,
                      100,
                      {},
                      std::make_shared<const Options>(std::move(options)),
                      std::make_shared<const HighlightFinish>()});
    return std::make_shared<const Landscape>(std::move(layers), landscape.pieces(), landscape.fixedBlocks());
}

} // namespace terrane
