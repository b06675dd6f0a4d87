#include "landscape/pieces.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

namespace terrane {

std::optional<Guides::Pad> Piece::padding() const
{
    return pad.transform([this](int level) {
        const int skirt =
            std::clamp(std::max(box.size().x, box.size().z) + 4, Guides::Pad::minSkirt, Guides::Pad::maxSkirt);
        return Guides::Pad{Area::footprintOf(box).grownBy(1), skirt, level};
    });
}

Area Piece::reach() const
{
    const std::optional<Guides::Pad> own = padding();
    return own ? own->area.grownBy(own->skirt) : Area::footprintOf(box);
}

Pieces::Pieces(std::vector<Piece> pieces) : pieces_(std::move(pieces))
{
    std::ranges::sort(pieces_, std::greater(), &Piece::id);
    index_ = AreaIndex(std::vector(std::from_range, pieces_ | std::views::transform(&Piece::reach)));
}

std::vector<Piece> Pieces::reaching(const Area& area) const
{
    std::vector<Piece> found;
    for (const std::size_t at : index_.touching(area))
        found.push_back(pieces_[at]);
    return found;
}

const Piece* Pieces::find(LayerId id) const
{
    const auto found = std::ranges::lower_bound(pieces_, id, std::greater(), &Piece::id);
    return found != pieces_.end() && found->id == id ? &*found : nullptr;
}

} // namespace terrane
