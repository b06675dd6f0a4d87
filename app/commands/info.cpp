#include "base/text.hpp"
#include "commands/layer_report.hpp"
#include "commands/recipe_options.hpp"

namespace terrane {

Runner defineInfo(Arguments arguments)
{
    const auto folder = arguments.world();
    return [=](Context& context) {
        const auto reader = orAbort(WorldReader::open(*folder, WorldReader::View::Snapshot));
        const auto [recipe, layers, history, cache, landmarks] = orAbort(reader->state());
        const LayerReport layerReport(*reader);
        // A world whose generator is missing is the one that most needs describing.
        const Result<Spawn> spawn =
            Generator::create(context.plugins().generators(), recipe).and_then([&](const auto& generator) {
                return steered(*generator, *reader)->spawn(landmarks.spawn);
            });

        boost::json::object object = describe(recipe);
        object["spawn"] =
            spawn ? boost::json::value{spawn->voxel.x, spawn->voxel.y, spawn->voxel.z} : boost::json::value();
        object["generator"].as_object()["error"] =
            spawn ? boost::json::value() : boost::json::value(spawn.error().message);
        object["layers"] = layerReport.json;
        object["cache"] = {{"backend", cache.backend}, {"limit_mib", cache.limitMebibytes}};
        const std::optional<Area> area = landmarks.exportArea;
        object["export_area"] =
            area ? boost::json::value{area->min.x, area->min.y, area->max.x, area->max.y} : boost::json::value();
        object["undo_steps"] = history.undoSteps;
        object["redo_steps"] = history.redoSteps;

        std::string text = std::format("Generator  {}, version {}\n", recipe.generator, recipe.version);
        for (const auto& [key, value] : recipe.settings)
            text += std::format("           {}={}\n", key, toText(value));
        text += std::format(
            "Seed       {}\nHeight     {},{}\nSpawn      {}\nLayers     {}\nHistory    {} to undo, {} to redo",
            recipe.seed, recipe.height.min, recipe.height.max,
            spawn ? std::format("{},{},{}", spawn->voxel.x, spawn->voxel.y, spawn->voxel.z)
                  : "unknown: " + spawn.error().message,
            joined(layerReport.labels), history.undoSteps, history.redoSteps);
        if (area)
            text += std::format("\nExport     {},{},{},{}", area->min.x, area->min.y, area->max.x, area->max.y);
        context.report(object,
                       text + std::format("\nCache      {}, up to {} MiB", cache.backend, cache.limitMebibytes));
    };
}

} // namespace terrane
