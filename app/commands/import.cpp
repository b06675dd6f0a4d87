#include "base/text.hpp"
#include "commands/command.hpp"
#include "edit/join_table.hpp"
#include "import/model.hpp"
#include "operations/values.hpp"

namespace terrane {

Runner defineImport(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto file = arguments.required("FILE", "", "One of " + joined(Model::extensions()));
    const auto cornerText = arguments.required("--at", "x,y,z", "Where the lowest corner of its blocks goes");
    const auto degreesText = arguments.withDefault("--rotate", "90|180|270", "0", "Clockwise, as seen from above");
    const auto anchored = arguments.flag("--anchor", "Tie it to the ground under its centre");
    const auto padded = arguments.flag("--pad", "Anchor it, level the ground under it, and clear the trees around");
    const auto withoutAir = arguments.flag("--no-air", "Its air leaves the world as it is");
    const auto layer = arguments.optional("--layer", "NAME", "Instead of the top visible layer");
    return [=](Context& context) {
        const std::vector<int> at = parseIntegers("--at", "x,y,z", *cornerText);
        const int degrees = parseInteger("--rotate", *degreesText, -360, 360);
        if (degrees % 90 != 0)
            throwError(ErrorCode::Malformed, "--rotate takes 90, 180 or 270, not {}", degrees);
        const glm::ivec3 corner(at[0], at[1], at[2]);
        const Model model = valueOrThrow(Model::read(*file, {{}, Context::progress("Reading")}));
        const bool joinsLand = model.clip && std::ranges::any_of(model.clip->patches, [](const Patch& patch) {
                                   return std::ranges::any_of(patch.blocks.palette(), JoinTable::hasUnstatedArms);
                               });
        const Change change = context.edit(*folder, *anchored || *padded || joinsLand, [&](const EditContext& editing) {
            valueOrThrow(editing.world.state().recipe.height.requireInside({corner, corner}));
            return applyEdit(editing,
                             model.paste({corner, {degrees / 90 & 3}, !*withoutAir, *anchored || *padded, *padded})
                                 .about(std::filesystem::path(*file).filename().string()),
                             layer->value_or(""));
        });
        for (const std::string& warning : model.warnings)
            context.warn(warning, *file);
        context.report({{"changed", change.voxels},
                        {"warnings", boost::json::array(model.warnings.begin(), model.warnings.end())}},
                       std::format("Wrote {} voxels", change.voxels));
    };
}

} // namespace terrane
