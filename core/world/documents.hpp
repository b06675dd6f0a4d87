#pragma once

// The parts of a world that are stored as JSON. Parsing throws on anything malformed.

#include "generate/recipe.hpp"

#include <boost/json/fwd.hpp>

namespace terrane {

using LayerId = std::int64_t;

struct Layer {
    LayerId id;
    std::string name;
    bool visible = true;

    bool operator==(const Layer&) const = default;
};

/// From the bottom up: a later layer covers an earlier one.
using Layers = std::vector<Layer>;

inline constexpr std::string_view recipeDocument = "recipe";
inline constexpr std::string_view layersDocument = "layers";

std::string toDocument(const Recipe& recipe);
std::string toDocument(const Layers& layers);
Recipe parseRecipe(std::string_view document);
Layers parseLayers(std::string_view document);

boost::json::value toJson(const Settings& settings);

} // namespace terrane
