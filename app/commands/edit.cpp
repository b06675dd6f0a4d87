#include "commands/command.hpp"
#include "commands/edit_blocks.hpp"
#include "commands/edit_strokes.hpp"
#include "commands/values.hpp"
#include "edit/join_table.hpp"
#include "edit/replace.hpp"

namespace terrane {
namespace {

/// What every kind of edit takes.
class EditOptions {
public:
    explicit EditOptions(Arguments arguments)
        : command_(arguments),
          mix_(arguments.required("--block", "STATE",
                                  "Such as stone, air, oak_log[axis=x], color:#ff9900 or '70% stone, 30% andesite'")),
          layer_(arguments.optional("--layer", "NAME", "Instead of the top visible layer"))
    {
    }

    bool given() const { return command_.given(); }

    /// `inside` is what must lie within the world.
    void run(Context& context, const std::string& folder, const std::string& label, const Shape& shape,
             const Box& inside, const Mask& mask) const
    {
        const Mix mix = valueOrThrow(Mix::parse(*mix_, context.ownBlocksOf(folder)));
        const bool joinsLand = std::ranges::any_of(mix.parts(), JoinTable::hasUnstatedArms, &Mix::Part::block);
        const Change change = context.edit(folder, mask.readsWorld() || joinsLand, [&](const EditContext& editing) {
            valueOrThrow(editing.world.state().recipe.height.requireInside(inside));
            return applyEdit(editing,
                             mask.blocks ? replaceInShape(shape, mix, mask) : fillShape(label, shape, mix, mask),
                             layer_->value_or(""));
        });
        context.report({{"changed", change.voxels}}, std::format("Wrote {} voxels", change.voxels));
    }

private:
    Arguments command_;
    Arguments::Parsed<std::string> mix_;
    Arguments::Parsed<std::optional<std::string>> layer_;
};

} // namespace

Runner defineEdit(Arguments arguments)
{
    constexpr const char* boxHelp = "Inclusive, with corners in any order";
    const auto folder = arguments.world();
    Arguments fill = arguments.subcommand("fill", "Write every voxel of a box");
    const auto fillBoxText = fill.required("--box", boxForm, boxHelp);
    const EditOptions filling(fill);

    Arguments replace = arguments.subcommand("replace", "Write the voxels of a box that hold certain blocks");
    const auto replaceBoxText = replace.required("--box", boxForm, boxHelp);
    const auto from =
        replace.required("--from", "STATE", "One or more, with commas. Properties that are left out match any value");
    const EditOptions replacing(replace);

    Arguments sphere = arguments.subcommand("sphere", "Write every voxel within a radius, as far as the world reaches");
    const auto centreText = sphere.required("--at", "x,y,z", "The voxel at its centre");
    const auto radiusText = sphere.required("--radius", "R", "From centre to centre");
    const EditOptions rounding(sphere);

    const SubcommandRunner runBlockEdit = defineBlockEdits(arguments);
    const SubcommandRunner runStroke = defineStrokes(arguments);

    return [=](Context& context) {
        if (runBlockEdit(context, *folder) || runStroke(context, *folder))
            return;
        if (rounding.given()) {
            const std::vector<int> at = parseIntegers("--at", "x,y,z", *centreText);
            const glm::ivec3 centre(at[0], at[1], at[2]);
            const Shape shape = Shape::sphere(centre, parseNumberWithin("--radius", *radiusText, 0, worldReach));
            rounding.run(context, *folder, "Sphere", shape, {centre, centre}, {});
        } else if (replacing.given()) {
            const Box box = parseBox(*replaceBoxText);
            replacing.run(context, *folder, "Replace", Shape::box(box), box,
                          {.blocks = valueOrThrow(BlockFilter::parse(*from, context.ownBlocksOf(*folder)))});
        } else {
            const Box box = parseBox(*fillBoxText);
            filling.run(context, *folder, "Fill", Shape::box(box), box, {});
        }
    };
}

} // namespace terrane
