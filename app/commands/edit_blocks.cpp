#include "commands/edit_blocks.hpp"

#include "base/text.hpp"
#include "commands/values.hpp"
#include "edit/contents.hpp"
#include "edit/placing.hpp"
#include "formats/joins.hpp"

#include <ranges>

namespace terrane {
namespace {

/// One subcommand. `prepare` parses its own options, and gives what makes the edit for a voxel.
struct BlockCommand {
    using Maker = std::function<Edit(glm::ivec3)>;

    BlockCommand(Arguments edit, const std::string& name, const std::string& help)
        : command(edit.subcommand(name, help)),
          at(command.required("--at", "x,y,z", "The voxel")),
          layer(command.optional("--layer", "NAME", "Instead of the top visible layer"))
    {
    }

    Arguments command;
    Arguments::Parsed<std::string> at;
    Arguments::Parsed<std::optional<std::string>> layer;
    std::function<Maker(const IsOwnBlock&)> prepare;
    /// Its report also has what the block holds afterwards.
    bool showsContents = false;
};

/// Without a face, a torch that faces sideways hangs on a wall, and so does anything else that has one behind it.
int faceFor(Block block, const Click& click, glm::ivec3 voxel, WorldVoxels& world)
{
    if (!click.facing || *click.facing >= headingCount)
        return click.facing.value_or(upward);
    const ResolvedState behind(world.blockAt(voxel - directionSteps[*click.facing]).state(), true);
    return block.name().ends_with("torch") || (behind.sturdySides >> *click.facing & 1) != 0 ? *click.facing : upward;
}

BlockCommand definePlace(Arguments edit)
{
    BlockCommand place(edit, "place", "Place one block as the game does: both halves of a door, joined fences");
    const std::string directions = joined(directionNames, "|");
    const auto state = place.command.required("--block", "STATE", "Properties that are given stay");
    const auto facing = place.command.optional("--facing", directions, "Otherwise it is placed as if looking north");
    const auto face =
        place.command.optional("--face", directions, "The face of the neighbour that it is placed against");
    place.prepare = [=](const IsOwnBlock& isOwn) -> BlockCommand::Maker {
        const Block block = valueOrThrow(parseTypedBlock(*state, isOwn));
        const auto directionIn = [](const char* option, const std::optional<std::string>& text) {
            return text.transform(
                [&](const std::string& word) { return static_cast<int>(parseChoice(option, word, directionNames)); });
        };
        const std::optional<int> given = directionIn("--face", *face);
        Click click;
        click.facing = directionIn("--facing", *facing);
        const StateText held(block.state());
        if (const int stated = directionNamed(held["facing"]); !click.facing && stated >= 0)
            click.facing = stated;
        if (click.facing && held.type() != nullptr && held.type()->property("facing") != nullptr &&
            !held.type()->allows("facing", directionNames[*click.facing]))
            throwError("{} cannot face {}", block.name(), directionNames[*click.facing]);
        return [=](glm::ivec3 voxel) {
            Edit placing = placeBlocks(Shape::box({voxel, voxel}), Mix(block), click);
            placing.draw = [=](const EditTarget& editTarget) {
                Click aimed = click;
                aimed.face = given ? *given : faceFor(block, click, voxel, editTarget.world);
                placeBlocks(Shape::box({voxel, voxel}), Mix(block), aimed).draw(editTarget);
            };
            return placing;
        };
    };
    return place;
}

BlockCommand defineBreak(Arguments edit)
{
    BlockCommand breaking(edit, "break", "Break one block, with its other part");
    breaking.prepare = [](const IsOwnBlock&) {
        return [](glm::ivec3 voxel) { return breakBlocks(Shape::box({voxel, voxel})); };
    };
    return breaking;
}

template <class Contents>
Contents& expected(BlockContents& contents, const char* otherwise)
{
    if (!std::holds_alternative<Contents>(contents))
        throwError("that block is {}", otherwise);
    return std::get<Contents>(contents);
}

BlockCommand defineSign(Arguments edit)
{
    BlockCommand sign(edit, "sign", "Write on a sign, or show its text");
    const auto front = sign.command.repeated("--line", "TEXT", "The next line on its front; up to four");
    const auto back = sign.command.repeated("--back", "TEXT", "The next line on its back");
    sign.showsContents = true;
    sign.prepare = [=](const IsOwnBlock&) {
        if (std::max(front->size(), back->size()) > SignText::Side().size())
            throw UsageError("a sign has four lines on a side");
        return std::bind_back(changeContents, [=](BlockContents& contents) {
            auto& text = expected<SignText>(contents, "a container, and no sign");
            for (const auto& [lines, side] : {std::pair(front, &text.front), {back, &text.back}})
                if (!lines->empty())
                    std::ranges::copy(*lines, (*side = {}).begin());
        });
    };
    return sign;
}

/// Takes `[SLOT=]ITEM[*COUNT]`. Without a slot, it fills the next empty ones.
void addItems(ContainerContents& contents, std::string_view text)
{
    if (text.find_first_of("[{") != std::string_view::npos)
        throwError("{:?} has components, and --item takes only an id; import a schematic that holds the item", text);
    const std::size_t equals = text.find('=');
    const std::string_view rest = text.substr(equals + 1);
    const std::size_t star = rest.find('*');
    int count =
        star == std::string_view::npos ? 1 : parseInteger("the COUNT of --item", rest.substr(star + 1), 1, 100'000);
    const std::string_view item = rest.substr(0, star);
    const int slots = static_cast<int>(contents.slots.size());
    if (equals != std::string_view::npos) {
        contents.slots[parseInteger("the SLOT of --item", text.substr(0, equals), 0, slots - 1)] =
            parseStack(item, count);
        return;
    }
    const int most = stackSizeOf(parseStack(item, 1).item);
    for (; count > 0; count -= most) {
        const auto free = std::ranges::find_if(contents.slots, &std::string::empty, &ContainerContents::Stack::item);
        if (free == contents.slots.end())
            throwError("its {} slots have no room for all of {}", slots, text);
        *free = parseStack(item, std::min(count, most));
    }
}

BlockCommand defineContainer(Arguments edit)
{
    BlockCommand container(edit, "container", "Fill a chest or another container, or show what it holds");
    const auto items = container.command.repeated("--item", "[SLOT=]ITEM[*COUNT]",
                                                  "Such as diamond*5. Slots count from 0; repeatable");
    const auto loot = container.command.optional("--loot", "TABLE", "Such as chests/simple_dungeon");
    const auto empties = container.command.flag("--empty", "First take out its items and its loot table");
    container.showsContents = true;
    container.prepare = [=](const IsOwnBlock&) {
        return std::bind_back(changeContents, [=](BlockContents& held) {
            auto& contents = expected<ContainerContents>(held, "a sign, and no container");
            if (*empties) {
                std::ranges::fill(contents.slots, ContainerContents::Stack());
                contents.lootTable.clear();
            }
            for (const std::string& text : *items)
                addItems(contents, text);
            contents.lootTable = loot->transform(parseLootTable).value_or(contents.lootTable);
        });
    };
    return container;
}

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

} // namespace

SubcommandRunner defineBlockEdits(Arguments edit)
{
    const std::array commands{definePlace(edit), defineBreak(edit), defineSign(edit), defineContainer(edit)};
    return [commands](Context& context, const std::string& folder) {
        const auto* const given =
            std::ranges::find_if(commands, [](const BlockCommand& each) { return each.command.given(); });
        if (given == commands.end())
            return false;
        const std::vector<int> at = parseIntegers("--at", "x,y,z", *given->at);
        const glm::ivec3 voxel(at[0], at[1], at[2]);
        const BlockCommand::Maker make = given->prepare(context.ownBlocksOf(folder));
        std::optional<BlockContents> contents;
        const Change change = context.edit(folder, true, [&](const EditContext& editing) {
            valueOrThrow(editing.world.state().recipe.height.requireInside({voxel, voxel}));
            Result<Change> result = applyEdit(editing, make(voxel), given->layer->value_or(""));
            if (WorldVoxels world(editing.generator, editing.world.reader()); result && given->showsContents)
                contents = contentsAt(voxel, world);
            return result;
        });
        boost::json::object object{{"changed", contents ? std::int64_t{change.isNewStep} : change.voxels}};
        const std::string text =
            contents ? describeContents(*contents, object) : std::format("Wrote {} voxels", change.voxels);
        context.report(object, text);
        return true;
    };
}

} // namespace terrane
