#include "voxel/models/atlas.hpp"

#include <glm/vector_relational.hpp>

namespace terrane {

Colour MeanColour::under(Colour paint) const
{
    // Most built-in materials only vary their block's colour, which then comes back exactly.
    if (plain == glm::vec3(0) && glm::all(glm::lessThan(glm::abs(tinted - 1.0f), glm::vec3(0.04f))))
        return paint;
    return fromLinear(plain + tinted * toLinear(paint));
}

MeanColour Material::lightOf(std::uint32_t texel) const
{
    const glm::vec3 light = toLinear(texel) * ((flags & Halved) != 0 ? 1 / neutralLight : 1);
    float share = (flags & Tinted) != 0 ? 1 : 0;
    if (texture->alpha() == Texture::Alpha::TintShare)
        share = static_cast<float>(texel >> 24) / 255;
    return {light * (1 - share), light * share};
}

float Material::coverOf(std::uint32_t texel) const
{
    return texture->isOpaque() ? 1 : static_cast<float>(texel >> 24) / 255;
}

const Texture& Atlas::keep(Texture texture)
{
    const std::scoped_lock lock(mutex_);
    return textures_.emplace_back(std::move(texture));
}

/// Squares are split in four until they fit, so each lies on a multiple of its side and keeps its own mipmaps.
Atlas::Tile Atlas::place(const Texture& texture)
{
    if (const auto found = placed_.find(&texture); found != placed_.end())
        return found->second;
    const int needed = std::max(texture.levels().front().width, texture.levels().front().height);
    auto smallest = free_.lower_bound(needed);
    if (smallest == free_.end()) {
        if (pages_ == maxPages)
            throwError(ErrorCode::TooLarge, "the textures in use have reached the limit of 1 GiB");
        smallest = free_.emplace(pageSide, Tile{nullptr, {}, pages_++});
    }
    const Tile tile{&texture, smallest->second.corner, smallest->second.page};
    for (int side = smallest->first / 2; side >= needed; side /= 2)
        for (const glm::ivec2 quarter : {glm::ivec2(1, 0), {0, 1}, {1, 1}})
            free_.emplace(side, Tile{nullptr, tile.corner + side * quarter, tile.page});
    free_.erase(smallest);
    tiles_.push_back(tile);
    return placed_[&texture] = tile;
}

const Atlas::NumberedMaterial& Atlas::add(const Material& material)
{
    const std::scoped_lock lock(mutex_);
    const std::pair key(material.texture, material.flags);
    if (const auto found = numbered_.find(key); found != numbered_.end())
        return *found->second;
    if (materials_.size() == maxMaterials)
        throwError(ErrorCode::TooLarge, "the textures in use have reached the limit of {}", maxMaterials);
    const auto number = static_cast<std::uint32_t>(materials_.size());
    const Tile tile = place(*material.texture);
    return *(numbered_[key] = &materials_.emplace_back(material, number, tile));
}

const Atlas::LooseFace& Atlas::add(const ModelFace& face, unsigned flags, float inset)
{
    const NumberedMaterial& material = add({face.texture, flags});
    // One texel of the right mipmap stands for the whole face.
    const glm::vec2 texels = (glm::abs(face.uvRight) + glm::abs(face.uvDown)) * glm::vec2(face.texture->size());
    const int level = std::clamp<int>(std::ilogb(std::max(std::min(texels.x, texels.y), 1.0f)), 0,
                                      static_cast<int>(face.texture->levels().size()) - 1);
    const std::uint32_t texel = face.texture->at(face.uv + (face.uvRight + face.uvDown) / 2.0f, level);
    const std::scoped_lock lock(mutex_);
    if (faces_.size() == maxFaces)
        throwError(ErrorCode::TooLarge, "the models in use have reached the limit of {} faces", maxFaces);
    return faces_.emplace_back(face, static_cast<std::uint32_t>(faces_.size()), &material, inset,
                               faceNearest(face.normal()), material.lightOf(texel),
                               face.area() * (material.coverOf(texel) + 1e-3f));
}

const Atlas::LooseFace& Atlas::face(std::uint32_t number) const
{
    const std::scoped_lock lock(mutex_);
    return faces_[number];
}

Atlas::Counts Atlas::counts() const
{
    const std::scoped_lock lock(mutex_);
    return {tiles_.size(), materials_.size(), faces_.size(), pages_};
}

Atlas::Additions Atlas::between(const Counts& from, const Counts& to) const
{
    const std::scoped_lock lock(mutex_);
    Additions additions;
    additions.tiles.append_range(std::span(tiles_).first(to.tiles).subspan(from.tiles));
    for (std::size_t at = from.materials; at < to.materials; ++at)
        additions.materials.push_back(&materials_[at]);
    for (std::size_t at = from.faces; at < to.faces; ++at)
        additions.faces.push_back(&faces_[at]);
    return additions;
}

} // namespace terrane
