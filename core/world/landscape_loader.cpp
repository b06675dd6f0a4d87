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
            return {layer.id, layer.strength(), {}, known.options, known.finish, layer.storesChunks()};
    options.load(layer.kind->settings(), std::bind_front(&AssetFiles::open, files_));
    const auto shared = std::make_shared<const Options>(std::move(options));
    return {layer.id,
            layer.strength(),
            {},
            shared,
            layer.kind->makeFinish ? layer.kind->makeFinish(shared, layer.id) : nullptr,
            layer.storesChunks()};
}

std::shared_ptr<const Landscape> LandscapeLoader::load(Store& store)
{
    if (const std::int64_t revision = store.revision(); revision != revision_) {
        last_ = loadDocuments(store);
        revision_ = revision;
    }
    if (auto blocks = fixedBlocks_.load(store, obstacleLayers_); blocks != last_->fixedBlocks())
        last_ = last_->withFixedBlocks(std::move(blocks));
    return last_;
}

std::shared_ptr<const Landscape> LandscapeLoader::loadDocuments(Store& store)
{
    auto knownFeatures = std::exchange(features_, {});
    auto knownPieces = std::exchange(pieces_, {});

    std::vector<Landscape::Layer> layers;
    std::vector<LayerId> withChunks;
    for (const Layer& layer : store.layers(store.documentBlob(layersDocument))) {
        if (!layer.visible)
            continue;
        if (layer.storesChunks())
            withChunks.push_back(layer.id);
        const std::vector<Store::Document> documents = store.documents(featureDocumentsOf(layer.id));
        if (layer.storesChunks() && documents.empty() && !layer.hasMask())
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
            std::ranges::contains(withChunks, piece.layer))
            pieces.push_back(piece);

    obstacleLayers_ = std::ranges::any_of(layers, &Landscape::Layer::hasObjects) ? withChunks : std::vector<LayerId>();

    auto indexed = std::make_shared<const Pieces>(std::move(pieces));
    if (layers == last_->layers() && std::ranges::equal(indexed->all(), last_->pieces()->all()))
        return last_;
    return std::make_shared<const Landscape>(std::move(layers), std::move(indexed), last_->fixedBlocks());
}

} // namespace terrane
