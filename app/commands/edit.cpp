#include "base/text.hpp"
#include "commands/operation_commands.hpp"
#include "edit/contents.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Adds the contents to a report's JSON, and returns its text.
std::string describeContents(const BlockContents& contents, boost::json::object& object)
{
    if (const auto* sign = std::get_if<SignText>(&contents)) {
        object["front"] = boost::json::value_from(sign->front);
        object["back"] = boost::json::value_from(sign->back);
        return std::format("Front: {}\nBack: {}", joined(sign->front, " / "), joined(sign->back, " / "));
    }
    const auto& container = std::get<ContainerContents>(contents);
    boost::json::array items;
    std::vector<std::string> lines;
    for (const auto& [slot, stack] : container.slots | std::views::enumerate)
        if (!stack.item.empty()) {
            items.emplace_back(boost::json::object{{"slot", slot}, {"id", stack.item}, {"count", stack.count}});
            lines.push_back(std::format("{}={}*{}", slot, stack.item, stack.count));
        }
    object["items"] = std::move(items);
    object["loot"] = container.lootTable.empty() ? boost::json::value() : boost::json::value(container.lootTable);
    if (!container.lootTable.empty())
        lines.push_back("Loot: " + container.lootTable);
    return lines.empty() ? "It is empty" : joined(lines, "\n");
}

void runEdit(Context& context, const std::string& folder, const OperationCommands::Call& call)
{
    std::optional<BlockContents> contents;
    const Change change = context.edit(folder, call.readsLand(), [&](const EditContext& editing) {
        Result<Change> result = call(editing);
        if (WorldVoxels world(editing.generator, editing.world.reader()); result && call.operation.showsContents)
            contents = contentsAt(call.arguments.get<glm::ivec3>("at"), world);
        return result;
    });
    if (contents) {
        boost::json::object object{{"changed", std::int64_t{change.isNewStep}}};
        const std::string text = describeContents(*contents, object);
        context.report(object, text);
    } else if (std::holds_alternative<Operation::Write>(call.operation.body)) {
        const std::optional<FeatureId> added = change.feature;
        context.report({{"id", added ? boost::json::value(added->number) : boost::json::value()},
                        {"undo_steps", change.state.history.undoSteps}},
                       added ? std::format("Added feature {}", added->number) : "There is no ground there");
    } else {
        context.report({{"changed", change.voxels}}, std::format("Wrote {} voxels", change.voxels));
    }
}

} // namespace

Runner defineEdit(Arguments arguments)
{
    const auto folder = arguments.world();
    return [folder, edits = OperationCommands(arguments, "edit")](Context& context) {
        if (const auto call = edits.parse(context, *folder))
            runEdit(context, *folder, *call);
    };
}

} // namespace terrane
