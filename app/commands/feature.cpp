#include "base/text.hpp"
#include "commands/operation_commands.hpp"
#include "commands/settings_report.hpp"

#include <boost/json.hpp>

namespace terrane {
namespace {

void reportFeatures(Context& context, WorldReader& reader)
{
    const Layers layers = valueOrThrow(reader.state()).layers;
    const std::vector<std::pair<FeatureId, Feature>> features = valueOrThrow(reader.features());
    std::map<std::int64_t, int> uses;
    for (const FeatureId id : features | std::views::keys)
        ++uses[id.number];
    boost::json::array list;
    std::vector<std::string> lines;
    for (const auto& [id, feature] : features) {
        const std::int64_t shown = uses[id.number] == 1 ? id.number : id.longForm();
        const std::string& layer = std::ranges::find(layers, id.layer, &Layer::id)->name;
        const std::vector<glm::ivec2> points = pointsOf(feature);
        boost::json::array places;
        for (const glm::ivec2 point : points)
            places.push_back(boost::json::array{point.x, point.y});
        boost::json::object object = describeSettings(settingsOf(feature));
        object.insert({{"id", shown}, {"kind", kindOf(feature)}, {"layer", layer}, {"points", std::move(places)}});
        list.push_back(std::move(object));
        lines.push_back(std::format("{:>6}  {} at {},{}{}, in {}", shown, kindOf(feature), points.front().x,
                                    points.front().y,
                                    points.size() > 1 ? std::format(" with {} points", points.size()) : "", layer));
    }
    context.report({{"features", std::move(list)}}, lines.empty() ? "There are no features" : joined(lines, "\n"));
}

} // namespace

Runner defineFeature(Arguments arguments)
{
    const auto folder = arguments.world();
    arguments.subcommand("list", "List the strokes, stamps, lakes, rivers and paths, with their ids");
    return [folder, changes = OperationCommands(arguments, "feature")](Context& context) {
        if (const auto call = changes.parse(context, *folder))
            context.edit(*folder, call->readsLand(), *call);
        reportFeatures(context, *valueOrThrow(WorldReader::open(*folder, WorldReader::View::Snapshot)));
    };
}

} // namespace terrane
