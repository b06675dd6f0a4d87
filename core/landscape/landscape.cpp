#include "landscape/landscape.hpp"

#include "landscape/digest.hpp"
#include "landscape/relief.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace terrane {
namespace {

/// Visits the items of both lists that lie between their common prefix and their common suffix.
template <class Item>
void forEachUnshared(std::span<const Item> one, std::span<const Item> other, const auto& visit)
{
    const std::ptrdiff_t start = std::ranges::mismatch(one, other).in1 - one.begin();
    const auto oneBackward = one.subspan(start) | std::views::reverse;
    const auto otherBackward = other.subspan(start) | std::views::reverse;
    const auto [inOne, inOther] = std::ranges::mismatch(oneBackward, otherBackward);
    std::for_each(inOne, oneBackward.end(), visit);
    std::for_each(inOther, otherBackward.end(), visit);
}

template <class Drawn>
AreaIndex indexOf(const std::vector<Landscape::Entry<Drawn>>& entries)
{
    std::vector<Area> areas;
    areas.reserve(entries.size());
    for (const Landscape::Entry<Drawn>& entry : entries)
        areas.push_back(entry.drawn->bounds());
    return AreaIndex(areas);
}

bool readsLand(const MaskExpression* mask)
{
    return mask != nullptr && mask->readsLand();
}

/// Gathers the parts of strokes that reach an area.
class GuideCutter {
public:
    explicit GuideCutter(const Area& area) : area_(area) {}

    void add(const LandStroke& stroke, std::size_t entry, std::size_t layer, int layerStrength)
    {
        const auto sizeOf = [](const auto& array) { return static_cast<std::uint32_t>(array.size()); };
        LandBrush brush = stroke.brush;
        // An image's weights come in a field, so the round brush only has to enclose it.
        if (const float reach = stroke.reach(); reach != brush.radius)
            brush = {brush.typeNumber, brush.strength, 0, 0, reach, brush.amount};
        const Area near = area_.grownBy(static_cast<int>(brush.radius) + 1);
        const std::uint32_t first = sizeOf(guides_.segments);
        for (const Segment& segment : stroke.path)
            if (segment.bounds().touches(near) && segment.comesWithin(brush.radius + 0.5, area_))
                guides_.segments.push_back(segment);
        if (sizeOf(guides_.segments) == first)
            return;

        std::uint32_t extra = sizeOf(guides_.heightGrids);
        guides_.heightGrids.append_range(stroke.heightGrid);
        if (!stroke.paint.empty()) {
            const auto [name, isNew] = names_.emplace(stroke.paint, sizeOf(guides_.names));
            if (isNew)
                guides_.names.push_back(stroke.paint);
            extra = name->second;
        }
        if (std::exchange(layer_, layer) != layer)
            guides_.layers.push_back({static_cast<float>(layerStrength) / 100, 0});
        ++guides_.layers.back().strokeCount;
        guides_.strokes.push_back({brush, stroke.path.front().from, first, sizeOf(guides_.segments) - first, extra});
        guides_.entries.push_back(entry);
    }

    Guides finish() && { return std::move(guides_); }

private:
    Area area_;
    Guides guides_;
    std::map<std::string_view, std::uint32_t> names_;
    std::optional<std::size_t> layer_;
};

} // namespace

bool hasLandMask(const LandStroke& stroke)
{
    return readsLand(stroke.options.mask());
}

Landscape::Landscape(std::vector<Layer> layers, std::shared_ptr<const Pieces> pieces,
                     std::shared_ptr<const FixedBlocks> fixedBlocks)
    : layers_(std::move(layers)), pieces_(std::move(pieces)), fixedBlocks_(std::move(fixedBlocks))
{
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        firstStrokes_.push_back(strokes_.size());
        if (layers_[layer].strength > 0)
            addFeatures(layer);
    }
    if (courses_.size() > maxCourses || erosions_ > maxErosions)
        throwError(ErrorCode::TooLarge,
                   "the visible layers may have {} lakes, rivers and paths, and {} strokes of erosion", maxCourses,
                   maxErosions);
    if (readings_ > maxReadings)
        throwError(ErrorCode::TooLarge,
                   "the visible landscape layers have too many masks and coasts; a coast or a layer's mask counts as "
                   "1, a layer with masked strokes as 2, and the limit is {}",
                   maxReadings);
    std::ranges::stable_sort(courses_, {}, [](const Entry<Course>& entry) { return entry.drawn->kind->stage; });
    strokeIndex_ = indexOf(strokes_);
    markIndex_ = indexOf(marks_);
    courseIndex_ = indexOf(courses_);
}

std::shared_ptr<const Landscape> Landscape::withPieces(std::vector<Piece> pieces) const
{
    auto copy = std::make_shared<Landscape>(*this);
    copy->pieces_ = std::make_shared<const Pieces>(std::move(pieces));
    return copy;
}

std::shared_ptr<const Landscape> Landscape::withFixedBlocks(std::shared_ptr<const FixedBlocks> blocks) const
{
    auto copy = std::make_shared<Landscape>(*this);
    copy->fixedBlocks_ = std::move(blocks);
    return copy;
}

void Landscape::addFeatures(std::size_t layer)
{
    bool hasMaskedStrokes = false;
    noteMask(layers_[layer].mask());
    for (const Item& item : layers_[layer].features) {
        const auto* stroke = std::get_if<LandStroke>(item.feature.get());
        if (stroke == nullptr) {
            courses_.push_back({&std::get<Course>(*item.feature), layer});
            continue;
        }
        noteMask(stroke->options.mask());
        const BrushType& type = stroke->brush.type();
        if (type.effect == BrushType::Effect::Marks) {
            marks_.push_back({stroke, layer});
            continue;
        }
        strokes_.push_back({stroke, layer});
        hasMaskedStrokes = hasMaskedStrokes || hasLandMask(*stroke);
        const ReliefType::Reads reads = type.relief ? type.relief->reads : ReliefType::Reads::Nothing;
        readings_ += reads == ReliefType::Reads::Place ? 1 : 0;
        erosions_ += reads == ReliefType::Reads::Whole ? 1 : 0;
    }
    readings_ += (hasMaskedStrokes ? 2 : 0) +
                 (strokes_.size() > firstStrokes_.back() && readsLand(layers_[layer].mask()) ? 1 : 0);
}

void Landscape::noteMask(const MaskExpression* mask)
{
    if (mask)
        waterReach_ = std::max(waterReach_, mask->waterReach());
}

const Feature* Landscape::find(FeatureId id) const
{
    const auto layer = std::ranges::find(layers_, id.layer, &Layer::id);
    if (layer == layers_.end())
        return nullptr;
    const auto item = std::ranges::lower_bound(layer->features, id, {}, &Item::id);
    return item != layer->features.end() && item->id == id ? item->feature.get() : nullptr;
}

Guides Landscape::strokesReaching(const Area& area, const Stage& stage) const
{
    GuideCutter cutter(area);
    for (const std::size_t at : strokeIndex_.touching(area)) {
        const auto& [stroke, layer] = strokes_[at];
        const bool isOverlooked =
            stage.overlooks != Stage::Overlooks::None && layer == stage.layer && hasLandMask(*stroke) &&
            (stage.overlooks == Stage::Overlooks::All || stroke->brush.type().effect == BrushType::Effect::Dresses);
        if (at < stage.strokeCount && !isOverlooked)
            cutter.add(*stroke, at, layer, layers_[layer].strength);
    }
    return std::move(cutter).finish();
}

Guides Landscape::marksReaching(LayerId layer, const Area& area) const
{
    GuideCutter cutter(area);
    for (const std::size_t at : markIndex_.touching(area))
        if (layers_[marks_[at].layer].id == layer)
            cutter.add(*marks_[at].drawn, at, 0, 100);
    return std::move(cutter).finish();
}

std::uint64_t Landscape::digestOfMarks(LayerId layer, const Area& area) const
{
    const Guides marks = marksReaching(layer, area);
    std::uint64_t digest = marks.digest();
    for (const std::size_t entry : marks.entries)
        addToDigest(digest, marks_[entry].drawn->options.digest());
    return digest;
}

std::uint64_t Landscape::digestOfBlockMasks(const Area& area) const
{
    std::uint64_t digest = 0;
    for (const Layer& layer : layers_)
        if (layer.masksBlocks())
            addToDigest(digest, layer.id, layer.options->digest(), digestOfMarks(layer.id, area));
    return digest;
}

Stage Landscape::beneathStroke(std::size_t stroke) const
{
    const auto& [drawn, layer] = strokes_[stroke];
    return {Stage::Upto::Strokes, stroke,
            drawn->brush.type().effect == BrushType::Effect::Shapes ? Stage::Overlooks::All
                                                                    : Stage::Overlooks::Dressing,
            layer};
}

std::vector<float> Landscape::paintOf(LayerId layer, Sites& sites) const
{
    const Weigher unpainted = [](const Sites& own) { return std::vector<float>(own.size()); };
    std::vector<float> paint = unpainted(sites);
    const Guides marks = marksReaching(layer, sites.bounds());
    for (const auto& [clipped, entry] : std::views::zip(marks.strokes, marks.entries)) {
        const LandStroke& stroke = *marks_[entry].drawn;
        std::vector<float> strengths = marks.weightsOf(clipped, sites.places());
        if (stroke.hasImage())
            applyTip(stroke, sites, strengths);
        if (const MaskExpression* mask = stroke.options.mask())
            std::ranges::transform(strengths, mask->weights(sites, unpainted), strengths.begin(), std::multiplies());
        const float amount = stroke.brush.amount;
        for (std::size_t at = 0; at < paint.size(); ++at) {
            const float share = strengths[at] * (amount < 0 ? -amount : 1);
            paint[at] = paint[at] * (1 - share) + std::max(amount, 0.0f) * share;
        }
    }
    return paint;
}

std::vector<float> Landscape::weights(const MaskExpression* mask, LayerId layer, Sites& sites) const
{
    return mask ? mask->weights(sites, [&](Sites& asked) { return paintOf(layer, asked); })
                : std::vector<float>(sites.size(), 1);
}

int Landscape::objectReach() const
{
    // An object that reaches a place may give way to a lower layer's, and that one is tested as far as it reaches.
    int reach = 0;
    for (const Layer& layer : layers_)
        if (layer.hasObjects())
            reach = std::max(reach, 4 * layer.finish->reach() + Finish::objectMargin);
    return reach;
}

bool Landscape::hasDependents() const
{
    return readings_ > 0 || erosions_ > 0 || !courses_.empty() ||
           std::ranges::any_of(layers_, [](const Layer& layer) { return layer.finish || layer.mask(); });
}

std::optional<Area> Landscape::differenceFrom(const Landscape& other) const
{
    if (hasDependents() || other.hasDependents()) {
        if (layers_ != other.layers_ || !std::ranges::equal(pieces_->all(), other.pieces_->all()))
            return Area::footprintOf(HeightRange().bounds());
        // The tiles report an object that cannot be read.
        return fixedBlocks_->differenceFrom(*other.fixedBlocks_).transform([this](const Area& written) {
            return written.grownBy(attempt([this] { return objectReach(); }).value_or(0));
        });
    }
    using Applied = std::tuple<const LandStroke*, LayerId, int>;
    const auto appliedIn = [](const Landscape& landscape) {
        std::vector<Applied> applied;
        applied.reserve(landscape.strokes_.size());
        for (const auto& [stroke, layer] : landscape.strokes_)
            applied.emplace_back(stroke, landscape.layers_[layer].id, landscape.layers_[layer].strength);
        return applied;
    };
    std::optional<Area> difference;
    const auto add = [&](const Area& area) { difference = area.joinedWith(difference.value_or(area)); };
    forEachUnshared<Applied>(appliedIn(*this), appliedIn(other),
                             [&](const Applied& entry) { add(std::get<0>(entry)->bounds()); });
    forEachUnshared(pieces_->all(), other.pieces_->all(), [&](const Piece& piece) { add(piece.reach()); });
    return difference;
}

} // namespace terrane
