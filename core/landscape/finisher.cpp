#include "landscape/finisher.hpp"

#include "landscape/courses/building.hpp"
#include "landscape/digest.hpp"

#include <ranges>

namespace terrane {

Finisher::Finisher(const Landscape& landscape, const Area& area, int step)
    : landscape_(landscape),
      area_(area),
      step_(step),
      objectReach_(step <= widestStepWithObjects ? landscape.objectReach() : 0)
{
    const Area near = area.grownBy(objectReach_);
    for (const Landscape::Layer& layer : landscape.layers()) {
        if (!layer.finish || layer.strength == 0)
            continue;
        const MaskExpression* mask = layer.mask();
        const bool isMarked =
            mask != nullptr && mask->uses(MaskTerm::Kind::Painted) && !landscape.marksReaching(layer.id, near).empty();
        if (mask != nullptr && !mask->mayHoldIn(near, isMarked))
            continue;
        layers_.push_back(&layer);
        waterReach_ = std::max({waterReach_, mask ? mask->waterReach() : 0, isMarked ? landscape.waterReach() : 0});
    }
    std::ranges::stable_partition(layers_, std::not_fn(&Landscape::Layer::hasObjects));
}

Area Finisher::reach() const
{
    // A far tile reads no other, but for water.
    return area_.grownBy(waterReach_ + (step_ == 1 ? objectReach_ + Sites::slopeReach : 0));
}

std::uint64_t Finisher::digest() const
{
    const Area near = area_.grownBy(objectReach_);
    std::uint64_t digest = 0;
    for (const Landscape::Layer* layer : layers_)
        addToDigest(digest, layer->id, layer->options->digest(), landscape_.digestOfMarks(layer->id, near));
    if (empty() || !layers_.back()->hasObjects() || step_ > widestStepWithObjects)
        return digest;
    for (const Piece& piece : landscape_.pieces()->reaching(near))
        addToDigest(digest, piece.box.min.x, piece.box.min.z, piece.box.max.x, piece.box.max.z);
    return digestOfNumbers(digest, landscape_.fixedBlocks()->digest(near));
}

Weigher Finisher::maskOf(std::size_t position, const Sites* coated) const
{
    const auto plainMaskOf = [this](std::size_t at) {
        return
            [this, layer = layers_[at]](Sites& sites) { return landscape_.weights(layer->mask(), layer->id, sites); };
    };
    return [=, this](Sites& sites) {
        const MaskExpression* mask = layers_[position]->mask();
        if (&sites != coated && mask != nullptr &&
            (mask->uses(MaskTerm::Kind::Block) || mask->uses(MaskTerm::Kind::Painted)))
            for (std::size_t lower = 0; lower < position; ++lower)
                layers_[lower]->finish->coat(sites, plainMaskOf(lower));
        return plainMaskOf(position)(sites);
    };
}

bool Finisher::replacesTrees() const
{
    return std::ranges::any_of(layers_, [](const Landscape::Layer* layer) { return layer->finish->replacesTrees(); });
}

std::vector<float> Finisher::clearing(Sites& sites) const
{
    std::vector<float> cleared(sites.size());
    for (std::size_t position = 0; position < layers_.size(); ++position)
        if (layers_[position]->finish->replacesTrees()) {
            Sites own = sites; // The covers change the copy.
            std::ranges::transform(cleared, maskOf(position, nullptr)(own), cleared.begin(), std::ranges::max);
        }
    return cleared;
}

void Finisher::clearTrees(Finishing& finishing, bool clearsTrees) const
{
    const std::vector<float> cleared = clearing(finishing.columns);
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        Surface& surface = finishing.tile.surface(pillar);
        surface.canopyCover =
            static_cast<std::uint16_t>(static_cast<float>(surface.canopyCover) * (1 - cleared[pillar]));
        if (clearsTrees && step_ <= widestStepWithObjects && cleared[pillar] >= 0.5f && surface.ground)
            finishing.tile.clearAbove(pillar, *surface.ground, false);
    }
}

void Finisher::buildPaths(Finishing& finishing, std::span<const LaidCourse> paths) const
{
    for (const LaidCourse& path : paths) {
        const Landscape::Layer& layer = landscape_.layers()[path.layer];
        const Weigher where = [&](Sites& sites) { return landscape_.weights(layer.mask(), layer.id, sites); };
        Building building{finishing.tile, finishing.land, where, finishing.columns.chosenBy(where(finishing.columns))};
        path.course->kind->build(path, building);
    }
}

void Finisher::apply(TileEditor& tile, LandReader& land, std::span<const LaidCourse> paths, bool clearsTrees) const
{
    Sites columns(land, tile.request().lattice().places());
    Finishing finishing{tile, land, columns, *landscape_.pieces(), *landscape_.fixedBlocks()};
    if (replacesTrees())
        clearTrees(finishing, clearsTrees);
    for (std::size_t position = 0; position < layers_.size(); ++position) {
        const Finish& finish = *layers_[position]->finish;
        if (finish.standsOnLand())
            buildPaths(finishing, std::exchange(paths, {}));
        finish.apply(finishing, maskOf(position, &columns), [&](const Area& area) {
            std::vector<Area> feet;
            for (std::size_t lower = 0; lower < position; ++lower)
                feet.append_range(layers_[lower]->finish->feetIn(area.grownBy(layers_[lower]->finish->reach()),
                                                                 finishing, maskOf(lower, nullptr)));
            return feet;
        });
    }
    buildPaths(finishing, paths);
}

} // namespace terrane
