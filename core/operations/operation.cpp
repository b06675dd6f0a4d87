#include "operations/operation.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {

std::span<const Operation> operations()
{
    static const std::vector all(
        std::from_range,
        std::array{boxOperations(), blockOperations(), featureOperations(), layerOperations()} | std::views::join);
    return all;
}

const Operation& operationNamed(std::string_view id)
{
    const auto found = std::ranges::find(operations(), id, &Operation::id);
    precondition(found != operations().end());
    return *found;
}

Edit Operation::makeEdit(const OperationArguments& arguments) const
{
    precondition(std::holds_alternative<MakeEdit>(body));
    Edit edit = std::get<MakeEdit>(body)(arguments);
    edit.label = label;
    return edit;
}

Result<Change> Operation::run(const EditContext& context, const OperationArguments& arguments) const
{
    if (const Write* write = std::get_if<Write>(&body))
        return context.world.perform(labelFor ? labelFor(arguments) : label,
                                     [&](Action& action) { (*write)(action, context, arguments); });
    return attempt([&] {
        const auto layer = arguments.valueOr<std::string>("layer");
        if (const auto where = arguments.find<std::shared_ptr<const MaskExpression>>("where"))
            (*where)->checkBiomes(context.generator.biomes());
        const HeightRange height = context.world.state().recipe.height;
        if (const auto box = arguments.find<Box>("box"))
            valueOrThrow(height.requireInside(*box));
        if (const auto voxel = arguments.find<glm::ivec3>("at"))
            valueOrThrow(height.requireInside({*voxel, *voxel}));
        return valueOrThrow(applyEdit(context, makeEdit(arguments), layer));
    });
}

std::shared_ptr<const Landscape> Operation::preview(const EditContext& context,
                                                    const OperationArguments& arguments) const
{
    precondition(std::holds_alternative<Write>(body));
    return valueOrThrow(
        context.world.landscapeAfter([&](Action& action) { std::get<Write>(body)(action, context, arguments); }));
}

Parameter boxParameter()
{
    return {"box", Parameter::Type::Box, Parameter::Presence::Required, Box::form,
            "Inclusive, with corners in any order"};
}

Parameter layerParameter(std::string help)
{
    return {"layer", Parameter::Type::Text, Parameter::Presence::Optional, "NAME", std::move(help)};
}

} // namespace terrane
