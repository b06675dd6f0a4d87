#include "render/atlas_textures.hpp"

#include <glm/common.hpp>

namespace terrane {
namespace {

constexpr int tableWidth = 1024;

glm::uvec4 texelOf(const Atlas::NumberedMaterial& material)
{
    const auto both = [](glm::ivec2 pair) { return static_cast<std::uint32_t>(pair.x | pair.y << 16); };
    const Texture& texture = *material.texture;
    return {both(material.tile.corner), both(texture.size()),
            both({material.tile.page, std::ssize(texture.levels()) - 1}),
            material.flags | std::uint32_t{std::to_underlying(texture.alpha())} << 16};
}

/// Each number takes 16 bits, in steps of 1/2048.
std::array<glm::uvec4, 2> texelsOf(const Atlas::LooseFace& face)
{
    std::array<std::int16_t, 16> numbers{};
    std::size_t count = 0;
    const auto add = [&](const auto& vector) {
        for (int axis = 0; axis < vector.length(); ++axis)
            numbers[count++] =
                static_cast<std::int16_t>(std::lround(std::clamp(2048 * vector[axis], -32767.0f, 32767.0f)));
    };
    add(face.corner - face.inset * face.normal());
    add(face.right);
    add(face.down);
    add(face.uv);
    add(face.uvRight);
    add(face.uvDown);
    numbers.back() = static_cast<std::int16_t>(face.material->number);
    return std::bit_cast<std::array<glm::uvec4, 2>>(numbers);
}

void uploadTiles(QRhiResourceUpdateBatch& batch, QRhiTexture& pages, std::span<const Atlas::Tile> tiles)
{
    std::vector<QRhiTextureUploadEntry> entries;
    for (const Atlas::Tile& tile : tiles)
        for (const auto& [level, picture] : tile.texture->levels() | std::views::enumerate) {
            QRhiTextureSubresourceUploadDescription part(picture.pixels.data(),
                                                         static_cast<quint32>(std::span(picture.pixels).size_bytes()));
            part.setSourceSize({picture.width, picture.height});
            part.setDestinationTopLeft({tile.corner.x >> level, tile.corner.y >> level});
            entries.emplace_back(tile.page, static_cast<int>(level), part);
        }
    QRhiTextureUploadDescription description;
    description.setEntries(entries.begin(), entries.end());
    if (!entries.empty())
        batch.uploadTexture(&pages, description);
}

} // namespace

void requireCreated(bool created)
{
    if (!created)
        throwError(ErrorCode::TooLarge, "the graphics driver is out of memory");
}

AtlasTextures::AtlasTextures(QRhi& rhi)
    : pages_(rhi.newTextureArray(QRhiTexture::RGBA8, 1, {1, 1}, 1, QRhiTexture::MipMapped)),
      table_(rhi.newTexture(QRhiTexture::RGBA32UI, {1, 1}))
{
    requireCreated(pages_->create() && table_->create());
}

void AtlasTextures::uploadRows(QRhiResourceUpdateBatch& batch, std::size_t firstTexel, std::size_t endTexel)
{
    if (firstTexel == endTexel)
        return;
    const std::size_t first = firstTexel / tableWidth;
    const std::size_t rows = (endTexel - 1) / tableWidth + 1 - first;
    QRhiTextureSubresourceUploadDescription part(&texels_[first * tableWidth],
                                                 static_cast<quint32>(rows * tableWidth * sizeof(glm::uvec4)));
    part.setSourceSize({tableWidth, static_cast<int>(rows)});
    part.setDestinationTopLeft({0, static_cast<int>(first)});
    batch.uploadTexture(table_.get(), QRhiTextureUploadEntry(0, 0, part));
}

void AtlasTextures::update(const Atlas& atlas, QRhiCommandBuffer& commands)
{
    const Atlas::Counts counts = atlas.counts();
    if (counts == uploaded_)
        return;
    // A texture loses its content as it grows, so each grows by half again.
    if (uploaded_.tiles == 0 || counts.pages > pages_->arraySize()) {
        pages_->setPixelSize({Atlas::pageSide, Atlas::pageSide});
        pages_->setArraySize(std::min(counts.pages * 3 / 2, Atlas::maxPages));
        uploaded_.tiles = 0;
        requireCreated(pages_->create());
    }
    const auto texelOfFace = [](std::size_t number) { return Atlas::maxMaterials + 2 * number; };
    if (texelOfFace(counts.faces) > texels_.size()) {
        const std::size_t rows = texelOfFace(counts.faces * 3 / 2) / tableWidth + 8;
        table_->setPixelSize({tableWidth, static_cast<int>(rows)});
        uploaded_.materials = uploaded_.faces = 0;
        requireCreated(table_->create());
        texels_.resize(rows * tableWidth);
    }
    const Atlas::Additions added = atlas.between(uploaded_, counts);
    for (const Atlas::NumberedMaterial* material : added.materials)
        texels_[material->number] = texelOf(*material);
    for (const Atlas::LooseFace* face : added.faces)
        std::ranges::copy(texelsOf(*face), &texels_[texelOfFace(face->number)]);

    QRhiResourceUpdateBatch* batch = commands.rhi()->nextResourceUpdateBatch();
    uploadTiles(*batch, *pages_, added.tiles);
    uploadRows(*batch, uploaded_.materials, counts.materials);
    uploadRows(*batch, texelOfFace(uploaded_.faces), texelOfFace(counts.faces));
    commands.resourceUpdate(batch);
    uploaded_ = counts;
}

} // namespace terrane
