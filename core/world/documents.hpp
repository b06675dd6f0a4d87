#pragma once

// Converts the parts of a world that are stored as JSON. Parsing throws on anything malformed.

#include "generate/recipe.hpp"
#include "landscape/pieces.hpp"

#include <boost/json/fwd.hpp>
#include <map>

namespace terrane {

struct Layer {
    enum class Kind : std::uint8_t { Voxels, Landscape };

    LayerId id;
    std::string name;
    bool visible = true;
    Kind kind = Kind::Voxels;
    /// Only landscape layers use this percentage.
    int strength = 100;

    bool operator==(const Layer&) const = default;
    bool holdsVoxels() const { return kind == Kind::Voxels; }
    std::string_view kindName() const { return holdsVoxels() ? "voxels" : "landscape"; }
};

/// Layers are listed from the bottom up.
using Layers = std::vector<Layer>;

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
inline constexpr std::string_view strokeDocuments = "stroke/";
inline constexpr std::string_view pieceDocuments = "piece/";

std::string strokeDocumentsOf(LayerId layer);
/// A layer's stroke names sort by number.
std::string strokeDocument(LayerId layer, std::int64_t number);
std::string pieceDocument(LayerId piece);

std::string toDocument(const Recipe& recipe);
std::string toDocument(const Layers& layers);
std::string toDocument(const LandStroke& stroke);
std::string toDocument(const Piece& piece);
std::string toDocument(const FileLinks& links);
FileLinks parseLinks(std::string_view document);
Recipe parseRecipe(std::string_view document);
Layers parseLayers(std::string_view document);
LandStroke parseStroke(std::string_view document);
Piece parsePiece(std::string_view document);

boost::json::value toJson(const Settings& settings);

} // namespace terrane
