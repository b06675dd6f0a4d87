// What a generator's landscape comes to: guides for an area, and the ground that anchored pieces follow.

#include "generate/generator.hpp"

#include <terrane/random.hpp>

#include <algorithm>

namespace terrane {
namespace {

TileRequest requestAt(glm::ivec2 place)
{
    return {{chunkOf(place.x), chunkOf(place.y)}, 1, true};
}

std::optional<int> groundIn(const Grounds& grounds, glm::ivec2 place)
{
    const std::int16_t ground = grounds[pillarAt(withinChunk(place.x), withinChunk(place.y))];
    return ground == noGround ? std::nullopt : std::optional<int>(ground);
}

} // namespace

std::shared_ptr<const Generator> Generator::withLandscape(std::shared_ptr<const Landscape> landscape) const
{
    return landscape == landscape_ ? shared_from_this()
                                   : std::shared_ptr<const Generator>(new Generator(running_, std::move(landscape)));
}

Guides Generator::guidesFor(const Area& area) const
{
    Guides guides = landscape_->strokesReaching(reachFrom(area));
    for (const Piece& piece : landscape_->pieces()->reaching(reachFrom(area)))
        if (const std::optional<Guides::Pad> pad = piece.padding())
            guides.pads.emplace_back(*pad).level +=
                groundWithoutPads(piece.anchor()).value_or(piece.ground) - piece.ground;
    return guides;
}

/// A pad's level would take a tile to tell, so what decides it stands for it.
std::uint64_t Generator::localDigest(const Area& area) const
{
    Guides guides = landscape_->strokesReaching(reachFrom(area));
    std::uint64_t levels = 0;
    for (const Piece& piece : landscape_->pieces()->reaching(reachFrom(area)))
        if (const std::optional<Guides::Pad> pad = piece.padding()) {
            guides.pads.push_back(*pad);
            levels = sdk::scramble(levels +
                                   landscape_->strokesReaching(reachFrom(requestAt(piece.anchor()).area())).digest() +
                                   static_cast<std::uint64_t>(piece.ground));
        }
    return guides.digest() + levels;
}

std::shared_ptr<const Grounds> Generator::groundsUnder(const Guides& guides, const TileRequest& request) const
{
    constexpr std::size_t maxRemembered = Pieces::maxCount + 4096;
    const std::tuple key(request.position, request.step, guides.digest());
    {
        const std::scoped_lock lock(running_->mutex);
        if (const auto found = running_->grounds.find(key); found != running_->grounds.end())
            return found->second;
    }
    const auto grounds = std::make_shared<Grounds>();
    std::ranges::transform(guidedTile(request, guides, {}).surfaces, grounds->begin(), [](const Surface& surface) {
        return static_cast<std::int16_t>(surface.ground.value_or(noGround));
    });
    const std::scoped_lock lock(running_->mutex);
    if (running_->grounds.size() >= maxRemembered)
        running_->grounds.clear();
    running_->grounds.emplace(key, grounds);
    return grounds;
}

std::shared_ptr<const Grounds> Generator::grounds(ColumnPos tile, int step) const
{
    const TileRequest request{tile, step, true};
    return groundsUnder(guidesFor(request.area()), request);
}

std::optional<int> Generator::groundAt(glm::ivec2 place) const
{
    return groundIn(*grounds(requestAt(place).position, 1), place);
}

std::optional<int> Generator::groundWithoutPads(glm::ivec2 place) const
{
    const TileRequest request = requestAt(place);
    return groundIn(*groundsUnder(landscape_->strokesReaching(reachFrom(request.area())), request), place);
}

std::optional<int> Generator::groundUnder(const Piece& piece) const
{
    return piece.pad ? groundWithoutPads(piece.anchor()) : groundAt(piece.anchor());
}

} // namespace terrane
