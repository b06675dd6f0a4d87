#include "landscape/courses/building.hpp"

#include <terrane/random.hpp>

namespace terrane {

void Building::repeatObjects(const LaidCourse& laid, int (*footingOf)(const Spot&, int level))
{
    constexpr int widestStep = 4;
    const Options& options = laid.course->options;
    if (options.objects().members().empty() || tile.request().step > widestStep)
        return;
    const double spacing = options.number("spacing");
    const Area near = tile.request().area().grownBy(laid.course->objectReach());
    const std::vector<Station>& stations = laid.route->stations();
    for (const std::size_t segment : laid.segments) {
        const Station& from = stations[segment];
        const Station& to = stations[segment + 1];
        const double start = laid.route->lengthTo(segment);
        const double length = laid.route->lengthTo(segment + 1) - start;
        // Sums of lengths are inexact, and an object that belongs at a station must go to one segment only.
        constexpr double slack = 1e-6;
        const double end = laid.route->lengthTo(segment + 1) + (segment + 2 == stations.size() ? slack : -slack);
        for (auto number = static_cast<int>(std::ceil((start - slack) / spacing)); length > 0 && number * spacing < end;
             ++number) {
            const double share = (number * spacing - start) / length;
            const glm::dvec2 way = (to.place - from.place) / length;
            const glm::ivec2 place = glm::floor(glm::mix(from.place, to.place, share) +
                                                glm::dvec2(-way.y, way.x) * options.number("offset") + 0.5);
            if (!near.touches({place, place}))
                continue;
            Sites site(land, {{1.0 * place.x}, {1.0 * place.y}});
            if (!site.chosenBy(where(site)).front())
                continue;
            const int footing = footingOf(land.at(place), nearestInt(from.level + share * (to.level - from.level)));
            const int eastOrWest = way.x > 0 ? 1 : 3;
            const int northOrSouth = way.y > 0 ? 2 : 0;
            options.objects()
                .pick(sdk::Random(5, place.x, place.y).unit())
                .draw(tile, {place.x, footing + 1, place.y},
                      {std::abs(way.x) > std::abs(way.y) ? eastOrWest : northOrSouth}, false);
        }
    }
}

SettingSpecs withPathSettings(SettingSpecs own)
{
    own.append_range(std::array{
        curveSetting(),
        SettingSpec::text(SettingType::Objects, "object", "Objects", "",
                          "A schematic to repeat along it, with its north turned the way that the path runs"),
        SettingSpec::number("spacing", "Spacing", 16, 1, 4096, "The metres from one object to the next"),
        SettingSpec::integer("offset", "Offset", 0, -64, 64,
                             "The metres from the middle to the objects; a negative number is to the left")});
    return own;
}

} // namespace terrane
