#include "landscape/landscape.hpp"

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

} // namespace

Landscape::Landscape(std::vector<Layer> layers, std::shared_ptr<const Pieces> pieces)
    : layers_(std::move(layers)), pieces_(std::move(pieces))
{
    std::vector<Area> areas;
    for (const Layer& layer : layers_)
        if (layer.strength > 0)
            for (const std::shared_ptr<const LandStroke>& stroke : layer.strokes) {
                entries_.push_back({stroke.get(), layer.id, layer.strength});
                areas.push_back(stroke->bounds());
            }
    index_ = AreaIndex(areas);
}

Guides Landscape::strokesReaching(const Area& area) const
{
    const auto sizeOf = [](const auto& array) { return static_cast<std::uint32_t>(array.size()); };
    Guides guides;
    std::map<std::string_view, std::uint32_t> names;
    std::optional<LayerId> layer;
    for (const std::size_t at : index_.touching(area)) {
        const Entry& entry = entries_[at];
        const LandStroke& stroke = *entry.stroke;
        const Area near = area.grownBy(static_cast<int>(stroke.brush.radius) + 1);
        const std::uint32_t first = sizeOf(guides.segments);
        for (const Segment& segment : stroke.path)
            if (segment.bounds().touches(near) && segment.comesWithin(stroke.brush.radius + 0.5, area))
                guides.segments.push_back(segment);
        if (sizeOf(guides.segments) == first)
            continue;

        std::uint32_t extra = sizeOf(guides.heightGrids);
        guides.heightGrids.append_range(stroke.heightGrid);
        if (!stroke.paint.empty()) {
            const auto [name, isNew] = names.emplace(stroke.paint, sizeOf(guides.names));
            if (isNew)
                guides.names.push_back(stroke.paint);
            extra = name->second;
        }
        if (std::exchange(layer, entry.layer) != entry.layer)
            guides.layers.push_back({static_cast<float>(entry.strength) / 100, 0});
        ++guides.layers.back().strokeCount;
        guides.strokes.push_back(
            {stroke.brush, stroke.path.front().from, first, sizeOf(guides.segments) - first, extra});
    }
    return guides;
}

std::optional<Area> Landscape::differenceFrom(const Landscape& other) const
{
    std::optional<Area> difference;
    const auto add = [&](const Area& area) { difference = area.joinedWith(difference.value_or(area)); };
    forEachUnshared<Entry>(entries_, other.entries_, [&](const Entry& entry) { add(entry.stroke->bounds()); });
    forEachUnshared(pieces_->all(), other.pieces_->all(), [&](const Piece& piece) { add(piece.reach()); });
    return difference;
}

} // namespace terrane
