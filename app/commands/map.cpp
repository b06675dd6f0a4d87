#include "base/text.hpp"
#include "commands/area_options.hpp"
#include "commands/display.hpp"
#include "commands/pack_options.hpp"
#include "edit/recipes.hpp"
#include "model/picture_file.hpp"
#include "model/pictures.hpp"

#include <QPainter>

namespace terrane {
namespace {

MapTheme parseTheme(const std::string& text)
{
    constexpr std::string_view prefix = "field:";
    if (lowered(text).starts_with(prefix))
        return {MapTheme::Kind::Field, std::string(trimmed(text.substr(prefix.size())))};
    using enum MapTheme::Kind;
    constexpr std::array kinds{Land, Height, Slope, Biome, Difference, TileTime};
    constexpr std::array<std::string_view, 7> names{"land",       "height", "slope",     "biome",
                                                    "difference", "time",   "field:NAME"};
    return {kinds.at(parseChoice("--show", text, names))};
}

/// Draws one world under recipes that it does not store.
class MapDrawer {
public:
    MapDrawer(Context& context, const ReadWorld& world, std::vector<std::string> assignments)
        : context_(context), world_(world), assignments_(std::move(assignments))
    {
    }

    /// An empty seed is the world's own.
    std::shared_ptr<const Generator> generatorFor(const std::optional<std::string>& seed) const
    {
        if (!seed && assignments_.empty())
            return world_.generator;
        const WorldState state = valueOrThrow(world_.reader->state());
        const GeneratorType type = valueOrThrow(context_.generatorFor(state.recipe));
        const WorldFiles files(world_.folder, state.links);
        const Recipe recipe = valueOrThrow(
            revise(state.recipe, {{}, seed, assignments_}, context_.host().generators(), files, context_.warner()));
        return withCurrentLandscape(*valueOrThrow(startGenerator(type, recipe, files)), *world_.reader);
    }

    ThemedMap draw(const Generator& generator, const MapRequest& request, const MapTheme& theme,
                   const JobControl& job) const
    {
        if (theme.kind != MapTheme::Kind::Land)
            return valueOrThrow(drawThemedMap(generator, request, theme, job));
        // Land that is only tried would push the world's own out of the cache.
        const auto cache = &generator == world_.generator.get() ? context_.tryOpenCache(world_) : nullptr;
        return {valueOrThrow(drawMap(generator, world_.reader, cache.get(), request, job))};
    }

private:
    Context& context_;
    const ReadWorld& world_;
    std::vector<std::string> assignments_;
};

boost::json::object jsonOf(const Legend& legend)
{
    boost::json::object object{{"title", legend.title}};
    if (legend.ramp) {
        object["min"] = legend.ramp->low;
        object["max"] = legend.ramp->high;
    }
    boost::json::object colours;
    for (const auto& [name, colour] : legend.entries)
        colours[name] = std::format("#{:06x}", colour);
    object["colours"] = std::move(colours);
    return object;
}

} // namespace

Runner defineMap(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto output = arguments.required("-o,--output", "F.png", "The picture to write");
    const AreaOptions area(arguments);
    const auto sizeText =
        arguments.withDefault("--size", "N", "1024", "Pixels along each side, of a map or a whole sheet");
    const auto contours = arguments.withDefault("--contours", "N", "0", "Metres between contours; 0 for none");
    const auto show = arguments.withDefault("--show", "land|height|slope|biome|field:NAME|difference|time", "land",
                                            "A difference is from the stored recipe to that of --set or --seeds");
    const auto seedsText = arguments.optional("--seeds", "A,B,…", "Draws these instead, on one labelled sheet");
    const auto assignments = arguments.repeated("--set", "KEY=VALUE", "Tries a setting without storing it; repeatable");
    const auto withoutLegend = arguments.flag("--no-legend", "Leaves the legend out of the picture's corner");
    const PackOptions packs(arguments);
    return [=](Context& context) {
        constexpr std::size_t maxSeeds = 100;
        const int size = parseInteger("--size", *sizeText, 1, 8192);
        const double radius = area.radius();
        const int interval = parseInteger("--contours", *contours, 0, 4096);
        MapTheme theme = parseTheme(*show);
        std::vector<std::optional<std::string>> seeds(1);
        if (const std::optional<std::string>& listed = *seedsText)
            seeds.assign_range(split(*listed, ',') |
                               std::views::transform([](std::string_view seed) { return std::string(seed); }));
        if (seeds.empty() || seeds.size() > maxSeeds || std::ranges::contains(seeds, ""))
            throwError(ErrorCode::Malformed, "--seeds takes from 1 to {} seeds, with commas between them", maxSeeds);
        if (theme.kind == MapTheme::Kind::Difference && !*seedsText && assignments->empty())
            throwError(ErrorCode::Malformed,
                       "--show difference needs --set or --seeds, to compare with the world's recipe");
        const std::shared_ptr<const BlockModels> models = packs.open(context).models;
        const ReadWorld world = context.read(*folder);
        theme.other = world.generator;
        PictureFile file(*output, world.guard());

        const int count = static_cast<int>(seeds.size());
        const int across = static_cast<int>(std::ceil(std::sqrt(count)));
        const int side = std::max(size / across, 1);
        const bool hasLegends = theme.kind != MapTheme::Kind::Land && !*withoutLegend;
        std::optional<Lettering> lettering;
        if (count > 1 || hasLegends)
            lettering.emplace(context.warner());
        QImage sheet(side * across, side * ((count + across - 1) / across), QImage::Format_RGB32);
        sheet.fill(QColor::fromRgb(mapBackground));
        const MapDrawer drawer(context, world, *assignments);
        const JobControl job{context.executor, Context::progress("Mapping")};
        boost::json::array maps;
        for (int index = 0; index < count; ++index) {
            const auto generator = drawer.generatorFor(seeds[index]);
            const MapRequest request{
                area.centre(theme.kind == MapTheme::Kind::Difference ? *world.generator : *generator), radius, side,
                interval, models};
            const ThemedMap map = drawer.draw(*generator, request, theme, job.stage(index, count));
            const QRect place(index % across * side, index / across * side, side, side);
            QPainter painter(&sheet);
            painter.drawImage(place, imageOf(map.pixels, side));
            if (hasLegends)
                paintLegend(painter, map.legend, place);
            if (count > 1)
                paintCaption(painter, toQt("Seed " + seeds[index].value_or("")), place);
            boost::json::object described{{"seed", generator->recipe().seed},
                                          {"center", {request.centre.x, request.centre.y}}};
            if (theme.kind != MapTheme::Kind::Land)
                described["legend"] = jsonOf(map.legend);
            maps.push_back(std::move(described));
        }
        file.write(sheet);
        PackOptions::warnOfProblems(*models, context);
        boost::json::object report = maps.front().as_object();
        report["metres_per_pixel"] = 2 * radius / side;
        const boost::json::array centre = report["center"].as_array();
        if (count > 1)
            report["maps"] = std::move(maps);
        context.report(
            std::move(report),
            std::format("Wrote {}: {:g} m to a pixel, {}", *output, 2 * radius / side,
                        count > 1 ? std::format("for {} seeds", count)
                                  : std::format("around {:.0f},{:.0f}", centre[0].as_double(), centre[1].as_double())));
    };
}

} // namespace terrane
