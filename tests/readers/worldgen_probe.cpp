// Prints the densities and biomes of a dimension at some places as JSON, for worldgen.mjs to compare.
// The arguments are GAME SEED [PACK]..., and standard input has the x, y and z of each place.
#include "datapack/density/block_sampler.hpp"
#include "datapack/terrain/terrain.hpp"

#include <boost/json/serialize.hpp>

#include <iostream>
#include <ranges>

namespace terrane::worldgen {
namespace {

void probe(std::span<char*> arguments)
{
    GameData data(arguments[1], std::vector<std::filesystem::path>(arguments.begin() + 3, arguments.end()), {});
    const Terrain terrain(data, Dimension::find(data, "overworld", ""), std::stoll(arguments[2]));
    static constexpr Stopwatch* stopwatch = nullptr; // NOLINT(misc-const-correctness): The evaluators take this type.
    BlockSampler sampler(terrain.graph, stopwatch);
    Evaluator<double> evaluator(terrain.graph, stopwatch);
    boost::json::object answers;
    const auto add = [&](std::string_view name, const boost::json::value& value) {
        answers.emplace(name, boost::json::array()).first->value().as_array().push_back(value);
    };
    for (std::array<Lanes<int>, 3> places{}; std::cin;) {
        int count = 0;
        while (count < laneCount && std::cin >> places[0][count] >> places[1][count] >> places[2][count])
            ++count;
        const auto addValues = [&](std::string_view name, NodeId node) {
            for (const double value : std::span(sampler.values(node, places, count)).first(count))
                add(name, value);
        };
        for (const Router::Field& field : terrain.router.fields)
            addValues(field.name, field.node);
        addValues("interpolated", terrain.router.density);
        for (int& place : places | std::views::join)
            place &= ~3;
        evaluator.setColumns(places[0], places[2], count);
        evaluator.setHeights(places[1]);
        for (const BiomeId biome : terrain.biomeSource.sample(evaluator) | std::views::take(count))
            add("biome", boost::json::string(terrain.biomes[biome].id));
    }
    std::cout << answers;
}

} // namespace
} // namespace terrane::worldgen

int main(int count, char** arguments) // NOLINT(bugprone-exception-escape): An error should end the comparison.
{
    terrane::worldgen::probe({arguments, static_cast<std::size_t>(count)});
}
