#pragma once

// Converts the parts of a world that are stored as JSON. Parsing throws on anything malformed.

#include "generate/recipe.hpp"
#include "landscape/feature.hpp"
#include "landscape/pieces.hpp"
#include "world/layer.hpp"

#include <boost/json/fwd.hpp>
#include <map>

namespace terrane {

/// Lets a world find the file or folder that a setting names, even after either has moved.
struct FileLink {
    /// The original was last found here. `relative` starts from the world's folder.
    std::filesystem::path original, relative;
    /// The world was in this folder then. From another, the same path may lead to an unrelated file.
    std::filesystem::path world;
    /// These are the original's last known digest and `stampWithSideFiles`. The digest is empty if no copy is kept.
    std::string seen{};
    std::uint64_t stamp = 0;
    /// Recipes that name the path without an asset, as in format 1, use this asset.
    std::optional<Asset> fallback{};

    bool operator==(const FileLink&) const = default;
};
/// The key is the path in the setting. Links are outside the history, since undo moves no file back.
using FileLinks = std::map<std::string, FileLink, std::less<>>;

inline constexpr std::string_view linksDocument = "links";
inline constexpr std::string_view recipeDocument = "recipe";
inline constexpr std::string_view layersDocument = "layers";
// These are prefixes of document names.
inline constexpr std::string_view featureDocuments = "stroke/";
inline constexpr std::string_view pieceDocuments = "piece/";

std::string featureDocumentsOf(LayerId layer);
/// The names of a layer's features sort by number.
std::string featureDocument(FeatureId stroke);
/// A part of the name that is no number gives 0.
FeatureId featureIdOf(std::string_view document);
std::string pieceDocument(PieceId piece);

std::string toDocument(const Recipe& recipe);
std::string toDocument(const Layers& layers);
std::string toDocument(const Feature& feature);
/// A preset is one layer without its id, and without what it stores.
std::string toPreset(const Layer& layer);
std::string toDocument(const Piece& piece);
std::string toDocument(const FileLinks& links);
FileLinks parseLinks(std::string_view document);
Recipe parseRecipe(std::string_view document);
Layers parseLayers(std::string_view document);
Feature parseFeature(std::string_view document);
Layer parsePreset(std::string_view document);
/// Returns the assets that a list of layers or a feature names, whether or not its kinds are known.
std::vector<Asset> assetsInDocument(std::string_view document);
Piece parsePiece(std::string_view document);

boost::json::value toJson(const Settings& settings);
/// Gives whole numbers as integers, which JSON would otherwise have with exponents.
boost::json::object toPlainJson(Settings settings);

} // namespace terrane
