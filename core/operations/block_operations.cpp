// These operations work on one block.

#include "base/text.hpp"
#include "edit/contents.hpp"
#include "edit/placing.hpp"
#include "formats/joins.hpp"
#include "operations/operation.hpp"

#include <algorithm>

namespace terrane {
namespace {

/// Without a given face, a torch that faces sideways hangs on a wall, and so does anything else that has one behind it.
int faceFor(Block block, const Click& click, glm::ivec3 voxel, WorldVoxels& world)
{
    if (!click.facing || *click.facing >= headingCount)
        return click.facing.value_or(upward);
    const ResolvedState behind(world.blockAt(voxel - directionSteps[*click.facing]).state(), true);
    return block.name().ends_with("torch") || (behind.sturdySides >> *click.facing & 1) != 0 ? *click.facing : upward;
}

Edit makePlace(const OperationArguments& given)
{
    const auto voxel = given.get<glm::ivec3>("at");
    const auto block = given.get<Block>("block");
    Click click;
    click.facing = given.find<int>("facing");
    const StateText held(block.state());
    if (const int stated = directionNamed(held["facing"]); !click.facing && stated >= 0)
        click.facing = stated;
    if (click.facing && held.type() != nullptr && held.type()->property("facing") != nullptr &&
        !held.type()->allows("facing", directionNames[*click.facing]))
        throwError(ErrorCode::Invalid, "{} cannot face {}", block.name(), directionNames[*click.facing]);
    Edit placing = placeBlocks(Shape::box({voxel, voxel}), Mix(block), click);
    placing.draw = [=, face = given.find<int>("face")](const EditTarget& target) {
        Click aimed = click;
        aimed.face = face ? *face : faceFor(block, click, voxel, target.world);
        placeBlocks(Shape::box({voxel, voxel}), Mix(block), aimed).draw(target);
    };
    return placing;
}

Edit makeBreak(const OperationArguments& given)
{
    const auto voxel = given.get<glm::ivec3>("at");
    return breakBlocks(Shape::box({voxel, voxel}));
}

template <class Contents>
Contents& contentsAs(BlockContents& contents, const char* otherwise)
{
    if (!std::holds_alternative<Contents>(contents))
        throwError(ErrorCode::Invalid, "that block is {}", otherwise);
    return std::get<Contents>(contents);
}

Edit makeSign(const OperationArguments& given)
{
    const auto front = given.valueOr<std::vector<std::string>>("line");
    const auto back = given.valueOr<std::vector<std::string>>("back");
    if (std::max(front.size(), back.size()) > SignText::Side().size())
        throwError(ErrorCode::Malformed, "a sign has four lines on a side");
    return changeContents(given.get<glm::ivec3>("at"), [=](BlockContents& contents) {
        auto& text = contentsAs<SignText>(contents, "a container, and no sign");
        for (const auto& [lines, side] : {std::pair(&front, &text.front), {&back, &text.back}})
            if (!lines->empty())
                std::ranges::copy(*lines, (*side = {}).begin());
    });
}

void addItems(ContainerContents& contents, const ItemRequest& request)
{
    if (request.slot) {
        if (*request.slot < 0 || *request.slot >= std::ssize(contents.slots))
            throwError(ErrorCode::Malformed, "its slots run from 0 to {}, and there is no slot {}",
                       contents.slots.size() - 1, *request.slot);
        contents.slots[*request.slot] = parseStack(request.item, request.count);
        return;
    }
    const int stackSize = stackSizeOf(parseStack(request.item, 1).item);
    for (int left = request.count; left > 0; left -= stackSize) {
        const auto free = std::ranges::find_if(contents.slots, &std::string::empty, &ContainerContents::Stack::item);
        if (free == contents.slots.end())
            throwError(ErrorCode::Invalid, "its {} slots have no room for all of {}*{}", contents.slots.size(),
                       request.item, request.count);
        *free = parseStack(request.item, std::min(left, stackSize));
    }
}

Edit makeContainer(const OperationArguments& given)
{
    return changeContents(given.get<glm::ivec3>("at"), [given](BlockContents& held) {
        auto& contents = contentsAs<ContainerContents>(held, "a sign, and no container");
        if (given.valueOr<bool>("empty")) {
            std::ranges::fill(contents.slots, ContainerContents::Stack());
            contents.lootTable.clear();
        }
        for (const ItemRequest& request : given.valueOr<std::vector<ItemRequest>>("item"))
            addItems(contents, request);
        contents.lootTable = given.find<std::string>("loot").transform(parseLootTable).value_or(contents.lootTable);
    });
}

} // namespace

std::vector<Operation> blockOperations()
{
    using enum Parameter::Presence;
    using Type = Parameter::Type;
    const std::string directions = joined(directionNames, "|");
    const Parameter at{"at", Type::Voxel, Required, "x,y,z", "The voxel"};
    const Parameter layer = layerParameter();
    const Parameter block{"block", Type::Block, Required, "STATE", "Properties that are given stay"};
    const Parameter facing{"facing", Type::Direction, Optional, directions,
                           "Otherwise it is placed as if looking north"};
    const Parameter face{"face", Type::Direction, Optional, directions,
                         "The face of the neighbour that it is placed against"};
    const Parameter front{"line", Type::Texts, Optional, "TEXT", "The next line on its front; up to four"};
    const Parameter back{"back", Type::Texts, Optional, "TEXT", "The next line on its back"};
    const Parameter items{"item", Type::Items, Optional, "[SLOT=]ITEM[*COUNT]",
                          "Such as diamond*5. Slots count from 0; repeatable"};
    const Parameter loot{"loot", Type::Text, Optional, "TABLE", "Such as chests/simple_dungeon"};
    const Parameter empty{"empty", Type::Flag, Optional, "", "First take out its items and its loot table"};
    return {{"edit.place",
             "Place",
             "Place one block as the game does: both halves of a door, joined fences",
             {at, layer, block, facing, face},
             makePlace},
            {"edit.break", "Break", "Break one block, with its other part", {at, layer}, makeBreak},
            {.id = "edit.sign",
             .label = "Edit Contents",
             .help = "Write on a sign, or show its text",
             .parameters = {at, layer, front, back},
             .body = makeSign,
             .showsContents = true},
            {.id = "edit.container",
             .label = "Edit Contents",
             .help = "Fill a chest or another container, or show what it holds",
             .parameters = {at, layer, items, loot, empty},
             .body = makeContainer,
             .showsContents = true}};
}

} // namespace terrane
