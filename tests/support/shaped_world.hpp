#pragma once

#include "edit/landscaping.hpp"
#include "support/flat_world.hpp"
#include "support/operations.hpp"

namespace terrane::testing {

inline LandStroke dab(const BrushType& kind, glm::ivec2 at, int radius, int amount = 0, std::string paint = {})
{
    LandStroke stroke{LandBrush::defaultsFor(kind), {{at, at}}, std::move(paint)};
    stroke.brush.radius = static_cast<float>(radius);
    stroke.brush.amount = static_cast<float>(amount);
    return stroke;
}

inline std::shared_ptr<const Landscape> landscapeOf(const std::vector<LandStroke>& strokes)
{
    Landscape::Layer layer{1, 100};
    for (const LandStroke& stroke : strokes)
        layer.features.push_back({{1, std::ssize(layer.features) + 1}, std::make_shared<Feature>(stroke)});
    return std::make_shared<const Landscape>(std::vector{layer});
}

/// Cycles through generators that follow guides and generators whose columns the host shifts.
inline Recipe randomRecipe(SeededRandom& rng, int turn)
{
    const int seed = rng.between(0, 1'000'000);
    switch (turn % 6) {
    case 1: return recipeOf("flat", seed, {std::format("ground={}", rng.between(0, 120))});
    case 3: return recipeOf(turn % 12 == 3 ? "mesas@1" : "mesas", seed);
    case 5: return recipeOf(turn % 12 == 5 ? "archipelago@1" : "archipelago", seed);
    default:
        return recipeOf("terrain", seed,
                        {std::format("sea_level={}", rng.between(20, 70)),
                         std::format("mountains={}", rng.between(0, 120)),
                         std::format("land=0.{}", rng.between(2, 9))});
    }
}

struct ShapedWorld : FlatWorld {
    void use(const Recipe& recipe)
    {
        valueOrThrow(world().perform("Recipe", [&](Action& action) { action.setRecipe(recipe); }));
    }

    Result<Change> tryStroke(const LandStroke& stroke, std::string_view layer = {})
    {
        return applySweep({world(), *land()}, {stroke}, layer);
    }
    void draw(const LandStroke& stroke, std::string_view layer = {}) { valueOrThrow(tryStroke(stroke, layer)); }

    Result<Change> tryRun(std::string_view operation, const OperationArguments& arguments)
    {
        return operationNamed(operation).run({world(), *land()}, arguments);
    }
    /// Adds a stroke or a course of that kind, and returns its id.
    FeatureId add(std::string_view kind, const std::vector<glm::ivec2>& points, const Settings& settings = {})
    {
        return present(valueOrThrow(tryRun(std::format("edit.{}", kind), drawnThrough(points, settings))).feature);
    }
    void addLayerOf(const LayerKind& kind, const Settings& settings)
    {
        valueOrThrow(tryRun("layer.add", layerOfKind(kind, settings)));
    }

    int groundAt(glm::ivec2 place) { return present(land()->groundAt(place)); }
    int generatedAt(glm::ivec2 place) { return present(start(world().state().recipe)->groundAt(place)); }
};

} // namespace terrane::testing
