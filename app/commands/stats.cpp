#include "base/text.hpp"
#include "commands/area_options.hpp"
#include "inspect/land_statistics.hpp"

namespace terrane {

Runner defineStats(Arguments arguments)
{
    const auto folder = arguments.world();
    const AreaOptions area(arguments);
    return [=](Context& context) {
        constexpr int columnsAcross = 1024;
        const double radius = area.radius();
        const ReadWorld world = context.read(*folder);
        const LandStatistics land =
            LandStatistics::of(*world.generator, area.centre(*world.generator), radius, columnsAcross,
                               {context.executor, Context::progress("Measuring")});
        const auto bar = [](double share) {
            return std::string(static_cast<std::size_t>(std::lround(50 * share)), '#');
        };
        std::vector<std::string> lines;
        boost::json::object biomes;
        for (const auto& [id, share] : land.biomes) {
            biomes[id] = share;
            lines.push_back(std::format("{:<36}{:>5.1f} % {}", id, 100 * share, bar(share)));
        }
        lines.push_back(std::format("\n{:.1f} % is under water", 100 * land.water));
        boost::json::array histogram;
        boost::json::object heights{{"min", nullptr}, {"max", nullptr}, {"mean", nullptr}};
        if (!land.histogram.empty()) {
            heights = {{"min", land.lowest}, {"max", land.highest}, {"mean", land.meanHeight}};
            lines.push_back(std::format("The ground runs from y = {} to {}, and its mean is {:.1f}\n", land.lowest,
                                        land.highest, land.meanHeight));
        }
        for (const auto& [low, high, share] : land.histogram)
            histogram.push_back(boost::json::object{{"min", low}, {"max", high}, {"share", share}});
        for (const auto& [low, high, share] : land.histogram | std::views::reverse)
            lines.push_back(std::format("{:>5} to {:<5}{:>5.1f} % {}", low, high, 100 * share, bar(share)));
        heights["histogram"] = std::move(histogram);
        context.report({{"biomes", biomes}, {"heights", heights}, {"water", land.water}}, joined(lines, "\n"));
    };
}

} // namespace terrane
