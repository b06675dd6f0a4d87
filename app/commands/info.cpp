#include "base/text.hpp"
#include "commands/layer_report.hpp"
#include "commands/recipe_options.hpp"
#include "edit/provenance.hpp"
#include "world/spare_packs.hpp"

namespace terrane {

namespace {

/// Lists a world's linked files and where their originals are.
struct FileReport {
    FileReport(const Recipe& recipe, const std::filesystem::path& folder, const FileLinks& links)
    {
        const WorldFiles files(folder, links);
        for (const auto& [key, path] : pathSettingsIn(recipe.settings)) {
            if (!links.contains(path))
                continue;
            const std::optional<std::filesystem::path> original = files.originalOf(path);
            const bool isKept =
                recipe.assets.contains(key) || links.at(path).fallback || exists(SparePacks(folder).pathOf(path));
            json.push_back(boost::json::object{
                {"setting", key},
                {"original", original ? boost::json::value(original->string()) : boost::json::value()},
                {"kept", isKept}});
            text += std::format("File       {} is {}; its original is {}\n", key,
                                isKept ? "kept in the world" : "only linked",
                                original ? "at " + original->string() : "not found");
        }
    }

    boost::json::array json;
    std::string text;
};

} // namespace

Runner defineInfo(Arguments arguments)
{
    const auto folder = arguments.world();
    return [=](Context& context) {
        const auto reader = valueOrThrow(WorldReader::open(*folder, WorldReader::View::Snapshot));
        const auto [recipe, layers, history, chosenCache, landmarks, links, hasEdits] = valueOrThrow(reader->state());
        const CacheChoice cache = chosenCache.orDefault(context.paths.defaultCacheBackend);
        const LayerReport layerReport(*reader);
        // The report must work even if the generator is missing.
        const auto generator = context.startGenerator(*reader);
        const Result<Spawn> spawn = generator.and_then([&](const auto& land) { return land->spawn(landmarks.spawn); });
        const std::optional<ProvenanceChange> change =
            generator ? changeOfProvenance(*reader, **generator) : std::nullopt;

        boost::json::object object = describe(recipe);
        object["spawn"] =
            spawn ? boost::json::value{spawn->voxel.x, spawn->voxel.y, spawn->voxel.z} : boost::json::value();
        object["generator"].as_object()["error"] =
            spawn ? boost::json::value() : boost::json::value(spawn.error().message);
        object["generator"].as_object()["changed"] = change.has_value();
        const FileReport fileReport(recipe, *folder, links);
        object["files"] = fileReport.json;
        object["layers"] = layerReport.json;
        object["cache"] = {{"backend", cache.backend}, {"limit_mib", cache.limitMebibytes}};
        const std::optional<Area> area = landmarks.exportArea;
        object["export_area"] =
            area ? boost::json::value{area->min.x, area->min.y, area->max.x, area->max.y} : boost::json::value();
        object["undo_steps"] = history.undoSteps;
        object["redo_steps"] = history.redoSteps;

        std::string text = std::format("Generator  {}, version {}\n", recipe.generator, recipe.version);
        for (const auto& [key, value] : recipe.settings)
            text += std::format("           {}={}\n", key, joined(pathsInList(toText(value))));
        if (change)
            text += std::format("Changed    {}; `terrane set --accept-generator` accepts that\n", change->message);
        text += fileReport.text;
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
