#include "voxel/models/model_assembler.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

std::optional<Face> sideOfCube(const ModelFace& face)
{
    return face.glows || face.colour != 0 ? std::nullopt : face.coveredSide();
}

/// The two sides of a flat plant are drawn as one quad.
bool isBackOf(const ModelFace& back, const ModelFace& front)
{
    return back.texture == front.texture && back.isTinted == front.isTinted && !back.cullFace && !front.cullFace &&
           glm::distance(back.corner, front.corner + front.right) + glm::length(back.right + front.right) +
                   glm::distance(back.down, front.down) + glm::distance(back.uv, front.uv) +
                   glm::distance(back.uvRight, front.uvRight) + glm::distance(back.uvDown, front.uvDown) <
               1e-4f;
}

unsigned plantFlagsOf(Block block, const BlockLook& builtIn)
{
    if (builtIn.form != Form::Plant)
        return 0;
    const std::string_view name = block.name();
    const bool isWild =
        builtIn.tinted || (builtIn.pattern == TERRANE_PATTERN_FLOWER &&
                           std::ranges::none_of(std::array{"sapling", "mushroom", "azalea", "petals", "wildflowers",
                                                           "dripleaf", "blossom", "crop"},
                                                [&](const char* word) { return name.contains(word); }));
    return (isWild ? unsigned{Material::Strays} : 0) |
           (block.state().contains("half=upper") ? unsigned{Material::UpperHalf} : 0);
}

/// Lays a texel over others, whose alpha is their cover. `share` is how much of them is tinted.
void layOver(std::uint32_t& below, float& share, std::uint32_t texel, bool isTinted)
{
    const float cover = static_cast<float>(texel >> 24) / 255;
    if (cover == 1 || below >> 24 == 0) {
        below = texel;
        share = isTinted ? 1 : 0;
    } else if (cover > 0) {
        below = fromLinear(glm::mix(toLinear(below), toLinear(texel), cover)) | (std::max(below, texel) & 0xff000000);
        share = glm::mix(share, isTinted ? 1.0f : 0.0f, cover);
    }
}

} // namespace

bool ModelAssembler::makesCube(const ModelSketch::Parts& parts)
{
    unsigned sides = 0;
    for (const ModelPart* part : parts) {
        const auto [entry, isNew] = covered_.try_emplace(part, 0);
        for (const ModelFace& face : isNew ? std::span(*part) : std::span<const ModelFace>())
            if (const std::optional<Face> side = sideOfCube(face))
                entry->second |= 1U << std::to_underlying(*side);
        sides |= entry->second;
    }
    return std::popcount(sides) == cubeFaceCount;
}

std::array<ModelAssembler::Coats, cubeFaceCount> ModelAssembler::coatsOf(const ModelSketch& sketch)
{
    std::array<Coats, cubeFaceCount> coats;
    for (const ModelSketch::Parts& parts : sketch.choices) {
        std::array<std::vector<Layer>, cubeFaceCount> layers;
        for (const ModelPart* part : parts)
            for (const ModelFace& face : *part)
                if (const std::optional<Face> side = sideOfCube(face)) {
                    // Rounding makes the layers of turned models equal where they look the same.
                    const auto uvAt = [&](float u, float v) {
                        return glm::round(4096.0f * face.uvAt(ModelFace::pointOn(*side, {u, v}))) / 4096.0f;
                    };
                    const std::array uvs{uvAt(0, 0), uvAt(1, 0), uvAt(0, 1)};
                    layers[std::to_underlying(*side)].push_back(
                        {face.texture, {uvs[0].x, uvs[0].y, uvs[1].x, uvs[1].y, uvs[2].x, uvs[2].y}, face.isTinted});
                }

        for (int side = 0; side < cubeFaceCount; ++side)
            coats[side].push_back(std::move(layers[side]));
    }
    for (Coats& side : coats)
        if (std::ranges::count(side, side.front()) == std::ssize(side))
            side.resize(1);
    return coats;
}

std::uint32_t ModelAssembler::texelOf(std::span<const Layer> coat, glm::vec2 place, bool alphaIsTintShare)
{
    std::uint32_t texel = 0;
    float share = 0;
    for (const auto& [texture, uvs, isTinted] : coat) {
        const glm::vec2 start(uvs[0], uvs[1]);
        layOver(texel, share,
                texture->at(start + place.x * (glm::vec2(uvs[2], uvs[3]) - start) +
                            place.y * (glm::vec2(uvs[4], uvs[5]) - start)),
                isTinted);
    }
    return alphaIsTintShare ? (texel & 0xffffff) | static_cast<std::uint32_t>(255 * share) << 24 : texel;
}

Material ModelAssembler::materialOf(const Coats& coats)
{
    const auto layers = coats | std::views::join;
    const bool isTinted = std::ranges::any_of(layers, &Layer::isTinted);
    const unsigned tinted = isTinted ? unsigned{Material::Tinted} : 0;
    if (std::ranges::distance(layers) == 1 && coats[0][0].uvs == std::array<float, 6>{0, 0, 1, 0, 0, 1})
        return {coats[0][0].texture, tinted};
    if (const auto found = painted_.find(coats); found != painted_.end())
        return found->second;

    int texels = 1;
    for (const Layer& layer : layers)
        texels = std::max({texels, layer.texture->size().x, layer.texture->size().y});
    // The choices need equal shares of the texture's blocks. Large textures have fewer blocks, to save memory.
    int span = 1;
    while (span < 8 && span * span % std::ssize(coats) != 0 &&
           2 * span * texels <= (span == 1 ? Texture::maxSide : 512))
        span *= 2;
    const bool isMixed = isTinted && !std::ranges::all_of(layers, &Layer::isTinted) &&
                         std::ranges::all_of(coats, [](const auto& coat) { return coat.front().texture->isOpaque(); });
    ColourPicture picture{span * texels, span * texels};
    picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
    const auto variantAt = [&](int block) { return block * coats.size() / span / span; };
    int previous = 0;
    for (int block = 0; block < span * span; ++block) {
        const std::size_t variant = variantAt(block);
        const int first = (block / span * picture.width + block % span) * texels;
        // A likely variant fills many blocks in a row, and is painted only once.
        const int earlier = std::exchange(previous, first);
        if (block > 0 && coats[variant] == coats[variantAt(block - 1)]) {
            for (int row = 0; row < texels * picture.width; row += picture.width)
                std::copy_n(&picture.pixels[earlier + row], texels, &picture.pixels[first + row]);
            continue;
        }

        for (int y = 0; y < texels; ++y)
            for (int x = 0; x < texels; ++x)
                picture.pixels[first + y * picture.width + x] =
                    texelOf(coats[variant], (glm::vec2(x, y) + 0.5f) / static_cast<float>(texels), isMixed);
    }
    return painted_[coats] = {&atlas_.keep(Texture(std::move(picture), isMixed)),
                              tinted | (span > 1 ? unsigned{Material::Shuffled} : 0) |
                                  std::countr_zero(static_cast<unsigned>(span)) * Material::SpansTwo};
}

void ModelAssembler::addCube(BlockModel& model, const std::array<Coats, cubeFaceCount>& coats, Form builtIn)
{
    std::array<Material, cubeFaceCount> materials;
    std::ranges::transform(coats, materials.begin(), [this](const Coats& side) { return materialOf(side); });
    const bool isOpaque = std::ranges::all_of(materials, [](const Material& one) { return one.texture->isOpaque(); });
    // Leaves stay leaves for light, whatever their texture. Any other cube that can be seen through is glass.
    if (builtIn == Form::Cutout)
        model.form = Form::Cutout;
    else
        model.form = isOpaque ? Form::Opaque : Form::Glass;
    for (int side = 0; side < cubeFaceCount; ++side)
        model.sides[side] =
            &atlas_.add({materials[side].texture,
                         materials[side].flags | (builtIn == Form::Cutout ? unsigned{Material::Closes} : 0)});
}

const BlockModel::Faces& ModelAssembler::looseFacesOf(const ModelPart& part, bool hasCube, unsigned plantFlags)
{
    const std::tuple key(&part, hasCube, plantFlags);
    if (const auto found = loose_.find(key); found != loose_.end())
        return found->second;
    BlockModel::Faces faces;
    faces.reserve(part.size());
    std::vector<bool> isBack(part.size());
    for (std::size_t at = 0; at < part.size(); ++at) {
        const ModelFace& face = part[at];
        if (isBack[at] || (hasCube && sideOfCube(face)))
            continue;
        unsigned flags = plantFlags | (face.isTinted ? unsigned{Material::Tinted} : 0) |
                         (face.isShaded ? 0 : unsigned{Material::Unshaded});
        // The sides of one element are listed together.
        for (std::size_t other = at + 1; other < std::min(at + cubeFaceCount, part.size()); ++other)
            if (!face.isShaded && isBackOf(part[other], face)) {
                isBack[other] = true;
                flags |= Material::TwoSided;
            }
        faces.push_back(&atlas_.add(face, flags, (hasCube ? -1.0f : 1.0f) * Atlas::LooseFace::usualInset));
    }
    return loose_[key] = std::move(faces);
}

const BlockModel& ModelAssembler::assemble(ModelSketch sketch, Block block, const BlockLook& builtIn)
{
    const unsigned plantFlags = plantFlagsOf(block, builtIn);
    std::tuple key(std::move(sketch), builtIn.form, plantFlags);
    if (const auto found = models_.find(key); found != models_.end())
        return found->second;
    const ModelSketch& source = std::get<0>(key);
    BlockModel model{.form = builtIn.form == Form::Plant ? Form::Plant : Form::Shaped,
                     .choosesByJoins = source.choosesByJoins,
                     .paint = source.paint};
    const bool hasCube = std::ranges::all_of(source.choices, [this](const auto& parts) { return makesCube(parts); });
    if (hasCube)
        addCube(model, coatsOf(source), builtIn.form);
    for (const ModelSketch::Parts& parts : source.choices) {
        BlockModel::Faces& faces = model.choices.emplace_back();
        faces.reserve(std::ranges::fold_left(
            parts, 0UZ, [](std::size_t sum, const ModelPart* part) { return sum + part->size(); }));
        for (const ModelPart* part : parts)
            faces.append_range(looseFacesOf(*part, hasCube, hasCube ? 0 : plantFlags));
    }
    if (std::ranges::all_of(model.choices, &BlockModel::Faces::empty))
        model.choices.clear();
    model.summarise();
    return models_.emplace(std::move(key), std::move(model)).first->second;
}

} // namespace terrane
