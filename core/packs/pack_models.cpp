#include "packs/pack_models.hpp"

#include "formats/compass.hpp"
#include "formats/states.hpp"
#include "packs/block_tints.hpp"
#include "packs/coded_models.hpp"
#include "voxel/block_shape.hpp"
#include "voxel/luanti_names.hpp"

#include <terrane/random.hpp>

namespace terrane {
namespace {

constexpr int maxChoices = 64;

int weightOf(const BlockStates::Options& options)
{
    return std::ranges::fold_left(
        options, 0, [](int sum, const BlockStates::Option& option) { return std::min(sum + option.weight, 1 << 30); });
}

/// Adds the properties whose keys are not there yet.
void addMissing(Block::Properties& properties, const Block::Properties& others)
{
    for (const auto& other : others)
        if (propertyOf(properties, other.first).empty())
            properties.push_back(other);
}

Block::Properties defaultsOf(const BlockType* type)
{
    Block::Properties defaults;
    if (type != nullptr)
        for (const BlockType::Property& property : type->properties)
            defaults.emplace_back(property.name, property.defaultValue);
    return defaults;
}

/// Sets the connections that a state leaves to its neighbours. The mask has a bit for each heading.
Block::Properties joinedBy(Block::Properties properties, Block block, const BlockShape& shape, int mask)
{
    for (int side = 0; side < headingCount; ++side)
        if (!shape.arms[side].empty() && (mask >> side & 1) != 0)
            properties.emplace(properties.begin(), directionNames[side],
                               block.name().ends_with("_wall") ? "low" : "true");
    return properties;
}

} // namespace

PackModels::Kind& PackModels::kindOf(std::string_view name)
{
    const auto [entry, isNew] = kinds_.try_emplace(name);
    if (isNew)
        entry->second = attempt([&] {
            const BlockRegistry& registry = BlockRegistry::vanilla();
            Kind kind{{},
                      registry.latest(vanillaName(name)),
                      defaultsOf(registry.find(vanillaName(name), dataVersions::current))};
            addMissing(kind.defaults, defaultsOf(kind.type));
            if (const std::optional<PackFile> file = stack_.read(PackStack::pathOf(name, "blockstates", ".json")))
                kind.states.emplace(*file);
            return kind;
        });
    if (!entry->second)
        throw Exception(entry->second.error());
    return *entry->second;
}

Block PackModels::renamed(Block block)
{
    const Block vanilla = minecraftBlockLike(block).value_or(block);
    for (const Release& release : Release::all() | std::views::drop(1) | std::views::reverse)
        if (const Block other = Block::parse(convertState(vanilla.state(), dataVersions::current, release.dataVersion))
                                    .value_or(vanilla);
            kindOf(other.name()).states)
            return other;
    return block;
}

ModelSketch::Parts PackModels::partsOf(const BlockStates::Selection& selected, int choice, int count)
{
    ModelSketch::Parts parts;
    std::size_t faces = 0;
    bool isFirstLottery = true;
    for (BlockStates::Options* options : selected) {
        // The first list is dealt out evenly among the choices, and any others at random.
        double share = (choice + 0.5) / count;
        if (options->size() > 1 && !std::exchange(isFirstLottery, false))
            share = sdk::Random(parts.size(), choice, 0).unit();
        double weight = share * weightOf(*options);
        BlockStates::Option& option = *std::find_if(options->begin(), options->end() - 1, [&](const auto& one) {
            weight -= one.weight;
            return weight < 0;
        });
        if (option.part == nullptr)
            option.part = &models_.of(option.use);
        parts.push_back(option.part);
        faces += option.part->size();
    }
    if (faces > maxFacesOfState)
        throwError(ErrorCode::TooLarge, "its model has more than the limit of {} faces", maxFacesOfState);
    return parts;
}

const ModelPart& PackModels::codedPartOf(std::string_view name, const Block::Properties& properties)
{
    std::string key(name);
    for (const char* shaping : {"facing", "rotation", "type", "part", "attached"})
        key.append(" ").append(propertyOf(properties, shaping));
    const auto found = coded_.find(key);
    return found != coded_.end() ? found->second
                                 : coded_.emplace(key, codedModelOf(name, properties, textures_)).first->second;
}

ModelSketch PackModels::sketchOf(Block block, const Block::Properties& properties, BlockStates& states,
                                 const BlockLook& builtIn)
{
    ModelSketch sketch{.paint = paintOf(block.name(), properties)};
    sketch.choosesByJoins = builtIn.shape != nullptr &&
                            std::ranges::any_of(builtIn.shape->arms, [](const auto& arm) { return !arm.empty(); });
    if (sketch.choosesByJoins) {
        for (int mask = 0; mask < 1 << headingCount; ++mask)
            sketch.choices.push_back(partsOf(states.select(joinedBy(properties, block, *builtIn.shape, mask)), 0, 1));
        return sketch;
    }
    const BlockStates::Selection selected = states.select(properties);
    int count = 1;
    for (const BlockStates::Options* options : selected)
        count = std::clamp(options->size() > 1 ? weightOf(*options) : 1, count, maxChoices);
    for (int choice = 0; choice < count; ++choice)
        sketch.choices.push_back(partsOf(selected, choice, count));
    return sketch;
}

std::optional<ModelSketch> PackModels::sketch(Block block, const BlockLook& builtIn)
{
    if (block.name().starts_with("color:"))
        return std::nullopt;
    Kind* kind = &kindOf(block.name());
    Block::Properties properties = block.properties();
    const auto isCurrent = [&](const auto& property) { return kind->type->allows(property.first, property.second); };
    if (!kind->states || (kind->type != nullptr && !std::ranges::all_of(properties, isCurrent))) {
        block = renamed(block);
        kind = &kindOf(block.name());
        properties = block.properties();
    }
    const bool needsNoModel = builtIn.form == Form::Empty || builtIn.form == Form::Water;
    std::optional<BlockStates>& states = kind->states;
    if (!states) {
        // A generator's own blocks are in no pack, and nor is any other block whose mod is not in the stack.
        if (needsNoModel || !stack_.hasNamespace(block.name().substr(0, block.name().find(':'))))
            return std::nullopt;
        throwError(ErrorCode::Unsupported, "no pack has assets/{}",
                   PackStack::pathOf(block.name(), "blockstates", ".json"));
    }
    addMissing(properties, kind->defaults);
    ModelSketch sketch = sketchOf(block, properties, *states, builtIn);

    const std::string_view name = vanillaName(block.name());
    const bool isBare =
        !sketch.choices.front().empty() && std::ranges::all_of(sketch.choices | std::views::join, &ModelPart::empty);
    if (!isBare && name != "bell")
        return sketch;
    if (needsNoModel)
        return std::nullopt;
    const ModelPart& coded = codedPartOf(name, properties);
    if (coded.empty() && name.empty())
        throwError(ErrorCode::Unsupported, "its model has no elements, since its mod draws it by code");
    for (ModelSketch::Parts& parts : sketch.choices)
        parts.push_back(&coded);
    return sketch;
}

BiomeTints PackModels::biomeTints()
{
    return biomeTintsOf(textures_);
}

} // namespace terrane
