#include "base/text.hpp"
#include "commands/command.hpp"
#include "formats/images/elevation.hpp"
#include "formats/save_folder.hpp"
#include "import/model.hpp"

#include <cmath>

namespace terrane {
namespace {

void inspectSave(Context& context, const SaveFolder& save)
{
    const auto names = save.dimensions | std::views::keys;
    boost::json::object object{{"format", "minecraft save"},
                               {"name", save.name},
                               {"release", save.release},
                               {"data_version", save.dataVersion},
                               {"dimensions", boost::json::array(names.begin(), names.end())},
                               {"spawn", nullptr}};
    if (save.spawn)
        object["spawn"] = {std::lround(save.spawn->position[0]), std::lround(save.spawn->position[1]),
                           std::lround(save.spawn->position[2])};
    context.report(object, std::format("The Minecraft save {}, of data version {}, with {}", save.name,
                                       save.dataVersion, names.empty() ? "no regions" : joined(names)));
}

void inspectHeightmap(Context& context, const Elevation& image)
{
    const auto [lowest, highest] = image.range();
    const std::int64_t voids = image.countVoids();
    boost::json::value pixelSize;
    std::string pixels =
        image.pixelAspect == 1 ? "" : std::format("\nIts pixels are {:.4g} times as wide as long", image.pixelAspect);
    if (const std::optional<double> across = image.pixelWidthInMetres) {
        pixelSize = {*across, *across / image.pixelAspect};
        pixels = std::format("\nIts pixels are {:.4g} x {:.4g} m", *across, *across / image.pixelAspect);
    }
    for (const std::string& warning : image.warnings)
        context.warn(warning);
    context.report({{"format", image.format},
                    {"width", image.width},
                    {"height", image.height},
                    {"min", lowest},
                    {"max", highest},
                    {"voids", voids},
                    {"pixel_aspect", image.pixelAspect},
                    {"pixel_size", pixelSize}},
                   std::format("{} {} heightmap of {} x {}, from {} to {}, with {} voids{}",
                               image.format == "asc" ? "An" : "A", image.format, image.width, image.height, lowest,
                               highest, voids, pixels));
}

void inspectModel(Context& context, const Model& model)
{
    const glm::ivec3 size = model.clip ? model.bounds.size() : glm::ivec3();
    context.report({{"format", model.format},
                    {"size", {size.x, size.y, size.z}},
                    {"non_air", model.nonAir},
                    {"distinct_states", model.distinctStates},
                    {"block_entities", model.blockEntities},
                    {"entities", model.entities},
                    {"data_version", model.dataVersion > 0 ? boost::json::value(model.dataVersion) : nullptr},
                    {"warnings", boost::json::array(model.warnings.begin(), model.warnings.end())}},
                   std::format("{}, {} x {} x {}: {} blocks in {} states, {} block entities and {} entities{}{}",
                               model.format, size.x, size.y, size.z, model.nonAir, model.distinctStates,
                               model.blockEntities, model.entities, model.warnings.empty() ? "" : "\nOn import, ",
                               joined(model.warnings, "; ")));
}

} // namespace

Runner defineInspect(Arguments arguments)
{
    const auto file = arguments.required("FILE", "", "A schematic, a model, a region, a heightmap or a save");
    const auto settings =
        arguments.repeated("--set", "KEY=VALUE", "A heightmap's encoding, width, rows, aspect or nodata; repeatable");
    return [=](Context& context) {
        ElevationOptions options;
        for (const std::string_view setting : *settings) {
            const std::size_t equals = setting.find('=');
            if (equals == std::string_view::npos)
                throwError(ErrorCode::Invalid, "a setting is given as KEY=VALUE, not {:?}", setting);
            options.set(lowered(trimmed(setting.substr(0, equals))), setting.substr(equals + 1));
        }
        const auto withFileName = [&](const auto& read) {
            return valueOrThrow(attempt(read).transform_error(
                [&](const Error& error) { return Error{error.code, std::format("{}: {}", *file, error.message)}; }));
        };
        if (SaveFolder::resembles(*file))
            inspectSave(context, withFileName([&] { return SaveFolder(*file, context.paths.cache); }));
        else if (const Result<Model> model = Model::read(*file, {{}, Context::progress("Reading")});
                 model || (settings->empty() && !Elevation::resemblesFile(*file)))
            inspectModel(context, valueOrThrow(model));
        else
            inspectHeightmap(context, withFileName([&] { return Elevation::read(*file, options); }));
    };
}

} // namespace terrane
