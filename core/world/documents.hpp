#pragma once

// The parts of a world that are stored as JSON. Parsing throws on anything malformed.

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
    /// Of a landscape layer, in percent.
    int strength = 100;

    bool operator==(const Layer&) const = default;
    bool holdsVoxels() const { return kind == Kind::Voxels; }
    std::string_view kindName() const { return holdsVoxels() ? "voxels" : "landscape"; }
};

/// From the bottom up: a later layer covers an earlier one.
using Layers = std::vector<Layer>;

/// How a world finds the file or folder that a setting names, even after one of them has moved.
struct FileLink {
    /// Where the original was last found, both in full and from the world's folder.
    std::filesystem::path original, relative;
    /// The world's folder at that time. In another one, the same path may lead to an unrelated file.
    std::filesystem::path world;
    /// The digest and `stampWithSideFiles` that the original then had. The digest is empty if no copy is kept, as for a
    /// save.
    std::string seen{};
    std::uint64_t stamp = 0;
    /// The content for recipes that name the path without an asset, as those of format 1 do.
    std::optional<Asset> fallback{};

    bool operator==(const FileLink&) const = default;
};
/// By the path in the setting. They are outside the history, since undoing moves no file back.
using FileLinks = std::map<std::string, FileLink, std::less<>>;

inline constexpr std::string_view linksDocument = "links";
inline constexpr std::string_view recipeDocument = "recipe";
inline constexpr std::string_view layersDocument = "layers";
// These start the names of many.
inline constexpr std::string_view strokeDocuments = "stroke/";
inline constexpr std::string_view pieceDocuments = "piece/";

std::string strokeDocumentsOf(LayerId layer);
/// They sort by their numbers.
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
