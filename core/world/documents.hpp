#pragma once

// The parts of a world that are stored as JSON. Parsing throws on anything malformed.

#include "generate/recipe.hpp"
#include "landscape/pieces.hpp"

#include <boost/json/fwd.hpp>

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
Recipe parseRecipe(std::string_view document);
Layers parseLayers(std::string_view document);
LandStroke parseStroke(std::string_view document);
Piece parsePiece(std::string_view document);

boost::json::value toJson(const Settings& settings);

} // namespace terrane
