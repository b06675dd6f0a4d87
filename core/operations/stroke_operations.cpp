// Each landscape brush has an operation that draws one stroke with it.

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/block_registry.hpp"
#include "operations/operation.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

std::string biomeNamed(std::string_view typed, const Generator& generator)
{
    std::string name = lowered(trimmed(typed));
    std::ranges::replace(name, ' ', '_');
    for (const Biome& biome : generator.biomes())
        if (lowered(biome.id) == name || biome.id == "minecraft:" + name)
            return biome.id;
    const auto names =
        generator.biomes() | std::views::transform([](const Biome& biome) { return shortName(biome.id); });
    throwError(ErrorCode::NotFound, "there is no biome {:?}; did you mean {}? This world can have {}", typed,
               nearestSpelling(shortName(name), names), joined(names));
}

Sweep makeSweep(const BrushType* type, const OperationArguments& given, const Generator& generator)
{
    LandStroke stroke{LandBrush::defaultsFor(*type), {}};
    LandBrush& brush = stroke.brush;
    brush.strength = static_cast<std::uint8_t>(given.valueOr<int>("strength", brush.strength));
    brush.falloff = static_cast<std::uint8_t>(given.valueOr<int>("falloff", brush.falloff));
    brush.roughness = static_cast<std::uint8_t>(given.valueOr<int>("roughness", brush.roughness));
    brush.radius = static_cast<float>(given.get<double>("radius"));
    switch (type->amount) {
    case BrushType::Amount::None: break;
    case BrushType::Amount::Metres: brush.amount = static_cast<float>(given.get<double>("by")); break;
    case BrushType::Amount::Level: brush.amount = static_cast<float>(given.get<double>("to")); break;
    case BrushType::Amount::Share: brush.amount = static_cast<float>(given.get<double>("by") * 0.01); break;
    }
    if (type->paint == BrushType::Paint::Biome)
        stroke.paint = biomeNamed(given.get<std::string>("biome"), generator);
    else if (type->paint == BrushType::Paint::Block)
        stroke.paint = given.get<Block>("block").state();

    auto last = given.get<glm::ivec2>("at");
    for (const glm::ivec2 next : given.valueOr("through", std::vector{last}))
        stroke.path.push_back({std::exchange(last, next), next});
    return {stroke};
}

std::vector<Parameter> parametersOf(const BrushType& type)
{
    using enum Parameter::Presence;
    using Type = Parameter::Type;
    const auto percent = [](const char* name, double minimum, int initial, const char* help) {
        return Parameter{name, Type::Integer, Optional, "PERCENT", help, minimum, 100, std::to_string(initial)};
    };
    std::vector<Parameter> all{{"at", Type::Place, Required, "x,z", "Where it starts"},
                               {"through", Type::Places, Optional, "x,z", "Drags it on to here; may be repeated"},
                               {"radius", Type::Number, Required, "R",
                                std::format("From {} to {} m", LandBrush::minRadius, LandBrush::maxRadius),
                                LandBrush::minRadius, LandBrush::maxRadius},
                               percent("strength", 1, 100, "At its centre"),
                               percent("falloff", 0, type.falloff, "The part of the radius over which it fades"),
                               percent("roughness", 0, type.roughness, "Ridges and valleys; the centre is spared"),
                               layerParameter("Instead of the top visible landscape layer")};
    if (type.amount == BrushType::Amount::Metres)
        all.push_back({"by", Type::Number, Required, "H", type.amountHelp, -LandBrush::maxRise, LandBrush::maxRise});
    else if (type.amount == BrushType::Amount::Level)
        all.push_back({"to", Type::Number, Required, "Y", type.amountHelp, HeightRange::lowest, HeightRange::highest});
    else if (type.amount == BrushType::Amount::Share)
        all.push_back({"by", Type::Number, Required, "PERCENT", type.amountHelp, -100, 100});
    if (type.paint == BrushType::Paint::Biome)
        all.push_back({"biome", Type::Text, Required, "ID", "Such as forest or desert"});
    else if (type.paint == BrushType::Paint::Block)
        all.push_back({"block", Type::Block, Required, "STATE", "Such as gravel"});
    return all;
}

} // namespace

std::vector<Operation> strokeOperations()
{
    std::vector<Operation> all;
    all.reserve(brushTypes.size());
    for (const BrushType* type : brushTypes)
        all.push_back({std::format("edit.{}", type->id), type->mode.label, type->help, parametersOf(*type),
                       Operation::MakeSweep(std::bind_front(makeSweep, type)), [type](const OperationArguments&) {
                           return type->usesHeightGrid || type->paint == BrushType::Paint::Biome;
                       }});
    return all;
}

} // namespace terrane
