#include "lod/far_landscape.hpp"

#include "base/text.hpp"
#include "generate/biomes.hpp"
#include "voxel/models/block_models.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <terrane/random.hpp>

namespace terrane {
namespace {

using LayerList = std::vector<FarLayer>;

/// Gives a block the mean colours of its textures, which the near view fades to with distance.
class FarPaint {
public:
    FarPaint(const BlockLooks& looks, Block block) : own_(looks.of(block)), drawn_(looks.drawn(block)) {}

    /// A pack changes only the colours, since the cached source knows nothing of it.
    bool hasBulk() const { return own_.hasBulk(); }

    FarLayer layer(const BlockModels& models, Colour tint, int top, int bottom)
    {
        const BlockModel& model = *drawn_.model;
        const Colour paint = drawn_.colourUnder(models.tintOf(model.tintKind(), tint));
        if (std::exchange(paint_, paint) != paint) {
            top_ = model.top.under(paint);
            side_ = model.side.under(paint);
        }
        return {top, bottom, top_, side_, 0, own_.form == Form::Water, own_.vegetation, own_.emission > 0};
    }

private:
    BlockLook own_, drawn_;
    /// The colours belong to this paint, which the next cell usually has too.
    Colour paint_ = ~0U, top_ = 0, side_ = 0;
};

/// A tree-sized cell gets a whole tree or none. A larger cell is raised and tinted by its canopy cover.
void addCanopy(LayerList& layers, const TerraneLodProfile& profile, FarLayer crown, int cellSize, sdk::Random random)
{
    constexpr int treeSize = 8;
    const float cover = static_cast<float>(profile.canopy_cover) / 100;
    const float open = 1 - cover;
    // From the side, trees hide more ground than they stand on.
    const float share = cellSize <= treeSize ? static_cast<float>(random.chance(cover)) : 1 - open * open;
    crown.bottom = layers.front().top;
    crown.top = crown.bottom +
                static_cast<int>(share * static_cast<float>(profile.canopy_height) * (0.7f + 0.5f * random.unit()));
    crown.topColour = blend(layers.front().topColour, blend(crown.topColour, 0, 0.18f), share);
    crown.sideColour = blend(layers.front().sideColour, blend(crown.sideColour, 0, 0.18f), share);
    if (crown.top > crown.bottom)
        layers.insert(layers.begin(), crown);
}

void cutOut(LayerList& layers, int top, int bottom)
{
    for (auto at = layers.begin(); at != layers.end(); ++at) {
        // A layer that spans the cut is split. The upper part is trimmed below, and the lower is ready as it is.
        if (at->top > top && at->bottom < bottom) {
            const FarLayer whole = *at;
            at->top = bottom;
            at = layers.insert(at, whole);
        }
        if (at->top > top)
            at->bottom = std::max(at->bottom, top);
        else
            at->top = std::min(at->top, bottom);
    }
    std::erase_if(layers, [](const FarLayer& layer) { return layer.top <= layer.bottom; });
}

void applyEdit(LayerList& layers, const CellEdit& edit, HeightRange height, const auto& paintOf,
               const BlockModels& models, Colour tint)
{
    for (const auto* runs : {&edit.air, &edit.blocks})
        for (const WrittenRun& run : *runs) {
            const int top = std::min(run.top, height.max) + 1;
            const int bottom = std::max(run.bottom, height.min);
            if (top <= bottom)
                continue;
            cutOut(layers, top, bottom);
            if (FarPaint& paint = paintOf(run.block); paint.hasBulk())
                layers.insert(std::ranges::find_if(layers, [&](const FarLayer& layer) { return layer.top <= bottom; }),
                              paint.layer(models, tint, top, bottom));
        }
}

/// Sets each layer's sky light. Deep sea beds are raised to where daylight ends: they look the same, and merge better.
void applySkyLight(LayerList& layers, int cellSize)
{
    constexpr int darkDepth = 16;
    int sky = 15;
    for (std::size_t at = 0; at < layers.size(); ++at) {
        FarLayer& layer = layers[at];
        layer.sky = static_cast<std::uint8_t>(sky);
        if (!layer.water) {
            sky = layer.vegetation ? dimmedByLeaves(sky) : dimmedByRoof(sky, cellSize);
            continue;
        }
        if (at + 1 < layers.size() && layers[at + 1].top == layer.bottom)
            layers[at + 1].top = layer.bottom = std::max(layer.bottom, layer.top - darkDepth);
        sky = dimmedByWater(sky, layer.top - layer.bottom);
    }
}

void cutAway(LayerList& layers, const FarLook& look, glm::ivec2 place)
{
    if (look.ceiling)
        cutOut(layers, std::numeric_limits<int>::max(), *look.ceiling + 1);
    if (look.cut && look.cut->isInFront(place))
        layers.clear();
}

void recolour(LayerList& layers, Colour colour)
{
    for (FarLayer& layer : layers)
        if (!layer.water)
            layer.topColour = layer.sideColour = colour;
}

} // namespace

Colour blend(Colour from, Colour to, float share)
{
    const auto channel = [&](int shift) {
        const auto a = static_cast<float>(from >> shift & 255);
        const auto b = static_cast<float>(to >> shift & 255);
        return static_cast<Colour>(std::sqrt(a * a + (b * b - a * a) * share + 0.5f)) << shift;
    };
    return channel(16) | channel(8) | channel(0);
}

FarLandscape::FarLandscape(const LodSource& source, RegionPos region, const Generator& generator,
                           const std::map<int, CellEdit>& edits, const FarLook& look)
    : region_(region), floor_(generator.recipe().height.min)
{
    const BlockLooks looks = generator.looks().drawnWith(look.models);
    const BlockModels& models = *looks.models();
    // Blocks and biomes share one list of names, so each is looked up only when a cell needs it.
    const std::vector<std::string_view> names = split(source.names, '\n');
    std::vector<std::optional<FarPaint>> paints(names.size());
    const auto paintNumbered = [&](std::size_t number) -> FarPaint& {
        std::optional<FarPaint>& paint = paints[number];
        return paint ? *paint : paint.emplace(looks, Block::parse(names[number]).value_or(Block()));
    };
    std::vector<Colour> biomeColours(names.size());
    std::vector<Colour> biomeMarks(names.size());
    if (look.showsBiomes)
        std::ranges::transform(names, biomeColours.begin(), colourOfBiome);
    if (models.hasSource())
        std::ranges::transform(names, biomeMarks.begin(), markOfBiome);

    boost::unordered_flat_map<Block, FarPaint> editedPaints;
    const auto paintOf = [&](Block block) -> FarPaint& {
        return editedPaints.try_emplace(block, looks, block).first->second;
    };

    auto nextEdit = edits.begin();
    LayerList layers;
    layers_.reserve(4 * std::size_t{regionArea});
    for (int cell = 0; cell < regionArea; ++cell) {
        const TerraneLodProfile& profile = source.profiles[source.profileNumbers[cell]];
        const int base = source.grounds[cell] == TERRANE_LOD_NONE ? 0 : source.grounds[cell];
        const Colour tint = (source.tints[cell] & 0xffffff) | biomeMarks[profile.biome];
        layers.clear();
        for (const TerraneLodSpan& span : std::span(source.spans).subspan(profile.first_span, profile.span_count))
            layers.push_back(paintNumbered(span.block)
                                 .layer(models, tint, base + span.top + 1,
                                        span.bottom == TERRANE_LOD_NONE ? floor_ : base + span.bottom));

        const bool isEdited = nextEdit != edits.end() && nextEdit->first == cell;
        if (isEdited)
            applyEdit(layers, nextEdit++->second, generator.recipe().height, paintOf, models, tint);
        if (isEdited)
            editedGrounds_.emplace_hint(editedGrounds_.end(), cell, base + 1);
        const bool groundIsBare = !layers.empty() && layers.front().top == base + 1;
        if (region.cellSize() > widestCellWithTrees && profile.canopy_cover > 0 && groundIsBare && !isEdited)
            addCanopy(layers, profile, paintNumbered(profile.canopy_block).layer(models, tint, 0, 0), region.cellSize(),
                      {hash_value(region), cell, 0});
        cutAway(layers, look,
                region.sampledArea().min + glm::ivec2(cell % regionSide, cell / regionSide) * region.cellSize());
        applySkyLight(layers, region.cellSize());
        if (!look.colours.empty() || look.showsBiomes)
            recolour(layers, look.colours.empty() ? biomeColours[profile.biome] : look.colours[cell]);
        layers_.append_range(layers);
        starts_.push_back(static_cast<std::uint32_t>(layers_.size()));
    }
}

} // namespace terrane
