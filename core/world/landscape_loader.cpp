#include "world/landscape_loader.hpp"

#include <algorithm>

namespace terrane {
namespace {

/// Moves the blob's entry between the maps, or parses it if it is new.
template <class Value>
const Value& carryOver(std::map<BlobId, Value>& from, std::map<BlobId, Value>& to, BlobId blob, const auto& parse)
{
    auto place = to.find(blob);
    if (place == to.end())
        place = from.contains(blob) ? to.insert(from.extract(blob)).position : to.emplace(blob, parse()).first;
    return place->second;
}

} // namespace

std::shared_ptr<const Landscape> LandscapeLoader::load(Store& store)
{
    const std::int64_t revision = store.revision();
    if (revision == revision_)
        return last_;
    auto knownStrokes = std::exchange(strokes_, {});
    auto knownPieces = std::exchange(pieces_, {});

    std::vector<Landscape::Layer> layers;
    std::vector<LayerId> visible;
    for (const Layer& layer : store.layers(store.documentBlob(layersDocument))) {
        if (layer.visible)
            visible.push_back(layer.id);
        if (!layer.visible || layer.holdsVoxels())
            continue;
        layers.push_back({layer.id, layer.strength, {}});
        for (const Store::Document& document : store.documents(strokeDocumentsOf(layer.id)))
            layers.back().strokes.push_back(carryOver(knownStrokes, strokes_, document.blob, [&] {
                return std::make_shared<const LandStroke>(store.stroke(document.blob));
            }));
    }
    std::vector<Piece> pieces;
    for (const Store::Document& document : store.documents(pieceDocuments))
        if (const Piece& piece =
                carryOver(knownPieces, pieces_, document.blob, [&] { return store.piece(document.blob); });
            std::ranges::contains(visible, piece.layer))
            pieces.push_back(piece);

    auto indexed = std::make_shared<const Pieces>(std::move(pieces));
    if (layers != last_->layers() || !std::ranges::equal(indexed->all(), last_->pieces()->all()))
        last_ = std::make_shared<const Landscape>(std::move(layers), std::move(indexed));
    revision_ = revision;
    return last_;
}

} // namespace terrane
