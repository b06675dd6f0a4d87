// These operations work on a box or a sphere of voxels. Those in the group `selection` have no command.

#include "edit/anchors.hpp"
#include "edit/join_table.hpp"
#include "edit/layers.hpp"
#include "edit/paste.hpp"
#include "edit/replace.hpp"
#include "operations/operation.hpp"

namespace terrane {
namespace {

Shape boxShapeOf(const OperationArguments& given)
{
    return Shape::box(given.get<Box>("box"));
}

Mask maskOf(const OperationArguments& given)
{
    auto mask = given.valueOr<Mask>("mask");
    mask.where = given.valueOr("where", mask.where);
    return mask;
}

bool fillReadsLand(const OperationArguments& given)
{
    const auto mix = given.get<Mix>("block");
    return maskOf(given).readsWorld() ||
           std::ranges::any_of(mix.parts(), JoinTable::hasUnstatedArms, &Mix::Part::block);
}

Edit makeFill(const OperationArguments& given)
{
    return fillShape({}, boxShapeOf(given), given.get<Mix>("block"), maskOf(given));
}

Edit makeReplace(const OperationArguments& given)
{
    Mask mask = maskOf(given);
    mask.blocks = given.get<BlockFilter>("from");
    return replaceInShape(boxShapeOf(given), given.get<Mix>("block"), mask);
}

Edit makeSphere(const OperationArguments& given)
{
    return fillShape({}, Shape::sphere(given.get<glm::ivec3>("at"), given.get<double>("radius")),
                     given.get<Mix>("block"), maskOf(given));
}

Edit makeDelete(const OperationArguments& given)
{
    return fillShape({}, boxShapeOf(given), Mix(), given.valueOr<Mask>("mask"));
}

Edit makeRestore(const OperationArguments& given)
{
    return restoreShape(boxShapeOf(given), given.valueOr<Mask>("mask"));
}

Edit makeStack(const OperationArguments& given)
{
    auto mask = given.valueOr<Mask>("mask");
    mask.within.reset(); // Every copy lies outside the box.
    return stackBox(given.get<Box>("box"), given.get<glm::ivec3>("step"), given.get<int>("copies"),
                    given.valueOr<bool>("with_air"), mask);
}

void describeBox(Action& action, const Box& box)
{
    action.describe(sizeText(box), placeText(glm::floor(box.centre())));
}

void writeAnchor(Action& action, const EditContext& context, const OperationArguments& given)
{
    describeBox(action, given.get<Box>("box"));
    makePieceOfBox(action, context, given.get<Box>("box"),
                   {given.valueOr<bool>("pad"), given.valueOr<bool>("with_land")},
                   valueOrThrow(layerToWrite(action.layers(), given.valueOr<std::string>("layer"))));
}

void writeRelease(Action& action, const EditContext& context, const OperationArguments& given)
{
    describeBox(action, given.get<Box>("box"));
    releasePiecesInBox(action, context, given.get<Box>("box"));
}

} // namespace

std::vector<Operation> boxOperations()
{
    using enum Parameter::Presence;
    using Type = Parameter::Type;
    const Parameter box = boxParameter();
    const Parameter layer = layerParameter();
    const Parameter mix{"block", Type::Mix, Required, "STATE",
                        "Such as stone, air, oak_log[axis=x], color:#ff9900 or '70% stone, 30% andesite'"};
    const Parameter from{"from", Type::Filter, Required, "STATE",
                         "One or more, with commas. Properties that are left out match any value"};
    const Parameter where{"where", Type::Where, Optional, "MASK",
                          "Only the voxels where this holds, such as 'height < 70 and block(stone)'"};
    const Parameter centre{"at", Type::Voxel, Required, "x,y,z", "The voxel at its centre"};
    const Parameter radius{"radius", Type::Number, Required, "R", "From centre to centre", 0, worldReach};
    const Parameter step{"step", Type::Voxel, Required, "x,y,z", "From one copy to the next, in sizes of the box"};
    const Parameter copies{"copies", Type::Integer, Required, "N", "How many", 1, maxStackedCopies};
    const Parameter withAir{"with_air", Type::Flag, Optional, "", "Also copy the air"};
    const Parameter pad{"pad", Type::Flag, Optional, "", "Also level the ground around it"};
    const Parameter withLand{"with_land", Type::Flag, Optional, "", "Also keep the box's land and air"};
    return {
        {"edit.fill", "Fill", "Fill a box with the chosen blocks", {box, mix, where, layer}, makeFill, fillReadsLand},
        {"edit.replace",
         "Replace",
         "Change some kinds of block in a box into others",
         {box, from, mix, where, layer},
         makeReplace},
        {"edit.sphere",
         "Sphere",
         "Write every voxel within a radius, as far as the world reaches",
         {centre, radius, mix, where, layer},
         makeSphere,
         fillReadsLand},
        {"selection.delete", "Delete", "Fill the selection with air", {box, layer}, makeDelete},
        {"selection.restore", "Restore", "Remove edits, and bring back the generated land", {box, layer}, makeRestore},
        {"selection.stack",
         "Stack",
         "Repeat the selection beside itself",
         {box, step, copies, withAir, layer},
         makeStack},
        {"selection.anchor",
         "Anchor",
         "Make the edits in the selection rise and sink with the ground",
         {box, pad, withLand, layer},
         writeAnchor},
        {"selection.release", "Release", "Fix the anchored pieces that the selection touches", {box}, writeRelease}};
}

} // namespace terrane
