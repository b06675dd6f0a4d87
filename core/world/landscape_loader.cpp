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

Landscape::Layer LandscapeLoader::loadSettings(const Layer& layer) const
{
    Options options(layer.settings, layer.assets);
    // Kinds have different settings, so equal options also mean an equal finish.
    for (const Landscape::Layer& known : last_->layers())
        if (known.id == layer.id && *known.options == options)
            return {layer.id, layer.strength(), {}, known.options, known.finish};
    options.load(layer.kind->settings(), std::bind_front(&AssetFiles::open, files_));
    const auto shared = std::make_shared<const Options>(std::move(options));
    return {layer.id,
            layer.strength(),
            {},
            shared,
            layer.kind->makeFinish ? layer.kind->makeFinish(shared, layer.id) : nullptr};
}

std::shared_ptr<const Landscape> LandscapeLoader::load(Store& store)
{
    const std::int64_t revision = store.revision();
    if (revision == revision_)
        return last_;
    auto knownFeatures = std::exchange(features_, {});
    auto knownPieces = std::exchange(pieces_, {});

    std::vector<Landscape::Layer> layers;
    std::vector<LayerId> visible;
    for (const Layer& layer : store.layers(store.documentBlob(layersDocument))) {
        if (!layer.visible)
            continue;
        visible.push_back(layer.id);
        const std::vector<Store::Document> documents = store.documents(featureDocumentsOf(layer.id));
        if (layer.storesChunks() && documents.empty())
            continue;
        layers.push_back(loadSettings(layer));
        for (const Store::Document& document : documents)
            layers.back().features.emplace_back(
                featureIdOf(document.name), carryOver(knownFeatures, features_, document.blob, [&] {
                    Feature feature = store.feature(document.blob);
                    if (Options& options = optionsOf(feature); !options.values.empty())
                        options.load(optionSpecsOf(feature), std::bind_front(&AssetFiles::open, files_));
                    return std::make_shared<const Feature>(std::move(feature));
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
