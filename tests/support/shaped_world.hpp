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

/// Cycles through generators that follow guides and generators whose columns the host shifts.
inline Recipe randomRecipe(SeededRandom& rng, int turn)
{
    const int seed = rng.between(0, 1'000'000);
    switch (turn % 6) {
    case 1: return recipeOf("flat", seed, {std::format("ground={}", rng.between(0, 120))});
    case 3: return recipeOf("mesas", seed);
    case 5: return recipeOf("archipelago", seed);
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

    int groundAt(glm::ivec2 place) { return present(land()->groundAt(place)); }
    int generatedAt(glm::ivec2 place) { return present(start(world().state().recipe)->groundAt(place)); }
};

} // namespace terrane::testing
