#include "voxel/models/built_in_models.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

using Patterns = std::array<Pattern, 3>;

constexpr unsigned builtInFlags = Material::Tinted | Material::Halved;

Patterns topAndSide(Pattern top, Pattern side)
{
    return {side, top, side};
}

Patterns allOver(Pattern pattern)
{
    return topAndSide(pattern, pattern);
}

Patterns patternsOfTrunk(Block block)
{
    const std::string_view name = block.name();
    const bool isBirch = name.contains("birch");
    const Pattern upright = isBirch ? Pattern::Birch : Pattern::Bark;
    const Pattern lying = isBirch ? Pattern::LyingBirch : Pattern::LyingBark;
    const Pattern end = endsWithAny(name, {"_wood", "_hyphae", "cactus"}) ? upright : Pattern::Rings;
    const Block::Properties properties = block.properties();
    const std::string_view axis = propertyOf(properties, "axis");
    if (axis == "x")
        return {end, lying, lying};
    return axis == "z" ? Patterns{lying, upright, end} : topAndSide(end, upright);
}

Pattern patternOfPlant(Block block)
{
    const std::string_view name = block.name();
    if (name.contains("fern") || name.contains("coral") || endsWithAny(name, {":bush", "firefly_bush", "shrub"}))
        return Pattern::Fronds;
    if (endsWithAny(name, {"dead_bush", "roots", "cobweb"}))
        return Pattern::Twigs;
    const bool goesOnUp = block.state().contains("half=lower") || name.contains("vines") || name.contains("kelp") ||
                          name.ends_with("sugar_cane");
    return goesOnUp ? Pattern::Stalks : Pattern::Blades;
}

Patterns patternsOf(const BlockLook& look, Block block)
{
    const std::string_view name = block.name();
    const auto has = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return name.contains(word); });
    };
    switch (look.pattern) {
    case TERRANE_PATTERN_FINE:
        if (name.ends_with("sand"))
            return topAndSide(Pattern::SandTop, Pattern::SandSide);
        if (name.ends_with("terracotta"))
            return topAndSide(Pattern::Fine, Pattern::Strata);
        return allOver(has({"snow", "ice"}) ? Pattern::Snow : Pattern::Fine);
    case TERRANE_PATTERN_COARSE: return allOver(has({"gravel", "bedrock"}) ? Pattern::Gravel : Pattern::Soil);
    case TERRANE_PATTERN_ROCK:
        return has({"sandstone"}) ? topAndSide(Pattern::Fine, Pattern::Strata)
                                  : topAndSide(Pattern::RockTop, Pattern::RockSide);
    case TERRANE_PATTERN_TURF: return topAndSide(Pattern::TurfTop, Pattern::TurfSide);
    case TERRANE_PATTERN_ORE: return allOver(Pattern::Ore);
    case TERRANE_PATTERN_BARK: return patternsOfTrunk(block);
    case TERRANE_PATTERN_PLANKS: return topAndSide(Pattern::Floorboards, Pattern::Planks);
    case TERRANE_PATTERN_BRICKS:
        return allOver(has({"stone", "slate", "nether", "tuff", "prismarine"}) ? Pattern::Ashlar : Pattern::Bricks);
    case TERRANE_PATTERN_COBBLES: return allOver(Pattern::Cobbles);
    case TERRANE_PATTERN_LEAVES: return allOver(has({"spruce", "pine"}) ? Pattern::Needles : Pattern::Leaves);
    case TERRANE_PATTERN_WATER: return allOver(Pattern::Water);
    case TERRANE_PATTERN_GLASS: return allOver(Pattern::Glass);
    case TERRANE_PATTERN_BLADES: return allOver(patternOfPlant(block));
    case TERRANE_PATTERN_FLOWER: return allOver(Pattern::Flower);
    default: return allOver(Pattern::Plain);
    }
}

unsigned flagsOf(Pattern pattern)
{
    if (pattern > Pattern::Glass)
        return pattern == Pattern::Flower ? unsigned{Material::Halved} : builtInFlags;
    const unsigned spanning = builtInFlags | Material::SpansFour;
    if (pattern == Pattern::Water)
        return spanning | Material::Water;
    if (pattern == Pattern::Leaves || pattern == Pattern::Needles)
        return spanning | Material::Closes;
    return pattern == Pattern::Plain ? spanning : spanning | Material::Mottled;
}

} // namespace

const BlockModel& BuiltInModels::of(const BlockLook& look, Block block)
{
    const Design design{look.form, patternsOf(look, block), look.shape,
                        look.pattern == TERRANE_PATTERN_FLOWER ? look.colourUnder(defaultTint) | 1 : 0,
                        look.form == Form::Plant && block.state().contains("half=upper")};
    const auto found = models_.find(design);
    return found != models_.end() ? found->second : models_.emplace(design, make(design)).first->second;
}

const Texture& BuiltInModels::textureOf(Pattern pattern, Colour petals)
{
    const Texture*& texture = textures_[{pattern, petals}];
    if (texture == nullptr)
        texture = &atlas_.keep(paintPattern(pattern, petals));
    return *texture;
}

BlockModel::Faces BuiltInModels::facesOf(const BlockShape::Parts& parts, const Design& design)
{
    BlockModel::Faces faces;
    for (const BlockShape::Part& part : parts)
        for (int number = 0; number < cubeFaceCount; ++number) {
            const auto side = static_cast<Face>(number);
            const Pattern pattern = part.colour == 0 ? design.patterns[axisOf(side)] : Pattern::Fine;
            ModelFace face = ModelFace::ofBox(glm::vec3(part.min) / 16.0f, glm::vec3(part.max) / 16.0f, side);
            face.texture = &textureOf(pattern, design.petals);
            face.colour = part.colour;
            if (isPositive(side) ? part.max[axisOf(side)] == 16 : part.min[axisOf(side)] == 0)
                face.cullFace = side;
            const auto span = static_cast<float>(Material{face.texture, flagsOf(pattern)}.span());
            for (glm::vec2* uv : {&face.uv, &face.uvRight, &face.uvDown})
                *uv /= span;
            faces.push_back(&atlas_.add(face, flagsOf(pattern) & ~Material::Closes, Atlas::LooseFace::usualInset));
        }
    return faces;
}

BlockModel BuiltInModels::make(const Design& design)
{
    BlockModel model{design.form};
    if (design.form == Form::Plant) {
        const Pattern pattern = design.patterns[0];
        const unsigned flags = flagsOf(pattern) | Material::Unshaded | Material::TwoSided | Material::Strays |
                               (design.isUpperHalf ? unsigned{Material::UpperHalf} : 0);
        BlockModel::Faces& faces = model.choices.emplace_back();
        for (const float z : {0.1f, 0.9f})
            faces.push_back(&atlas_.add({.corner = {0.1f, 1, z},
                                         .right = {0.8f, 0, 1 - 2 * z},
                                         .down = {0, -1, 0},
                                         .texture = &textureOf(pattern, design.petals),
                                         .isShaded = false,
                                         .isSmooth = false},
                                        flags, 0));
    } else if (design.shape != nullptr) {
        model.choices = {facesOf(design.shape->parts, design)};
        model.choosesByJoins = std::ranges::any_of(design.shape->arms, [](const auto& arm) { return !arm.empty(); });
        // Each side doubles the choices, with and without its arm.
        for (std::size_t side = 0; model.choosesByJoins && side < design.shape->arms.size(); ++side) {
            const BlockModel::Faces arm = facesOf(design.shape->arms[side], design);
            for (BlockModel::Faces faces : std::vector(model.choices)) {
                faces.append_range(arm);
                model.choices.push_back(std::move(faces));
            }
        }
    } else if (design.form != Form::Empty) {
        for (int side = 0; side < cubeFaceCount; ++side) {
            const Pattern pattern = static_cast<Face>(side) == Face::Down && design.patterns[1] == Pattern::TurfTop
                                        ? Pattern::TurfSide
                                        : design.patterns[side % 3];
            model.sides[side] = &atlas_.add({&textureOf(pattern, design.petals), flagsOf(pattern)});
        }
    }
    model.summarise();
    return model;
}

} // namespace terrane
