#include "voxel/models/texture.hpp"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/vec1.hpp>

namespace terrane {
namespace {

constexpr std::uint32_t halfAlpha = 128;

class SrgbTables {
public:
    static const SrgbTables& get()
    {
        static const SrgbTables tables;
        return tables;
    }

    glm::vec3 toLinear(Colour colour) const
    {
        return {lights_[colour >> 16 & 255], lights_[colour >> 8 & 255], lights_[colour & 255]};
    }
    /// The light must be from 0 to 1.
    Colour fromLinear(glm::vec3 light) const
    {
        const glm::ivec3 index(light * float{steps} + 0.5f);
        return Colour{bytes_[index.r]} << 16 | Colour{bytes_[index.g]} << 8 | bytes_[index.b];
    }

private:
    static constexpr int steps = 4095;

    SrgbTables()
    {
        for (std::size_t at = 0; at < lights_.size(); ++at)
            lights_[at] = glm::convertSRGBToLinear(glm::vec1(static_cast<float>(at) / 255)).x;
        for (std::size_t at = 0; at < bytes_.size(); ++at)
            bytes_[at] = static_cast<std::uint8_t>(
                std::lround(255 * glm::convertLinearToSRGB(glm::vec1(static_cast<float>(at) / steps)).x));
    }

    std::array<float, 256> lights_{};
    std::array<std::uint8_t, steps + 1> bytes_{};
};

std::uint32_t alphaOf(std::uint32_t texel)
{
    return texel >> 24;
}

ColourPicture paddedToPowersOfTwo(ColourPicture picture)
{
    ColourPicture padded{static_cast<int>(std::bit_ceil(static_cast<unsigned>(picture.width))),
                         static_cast<int>(std::bit_ceil(static_cast<unsigned>(picture.height)))};
    if (padded.width == picture.width && padded.height == picture.height)
        return picture;
    for (int y = 0; y < padded.height; ++y)
        for (int x = 0; x < padded.width; ++x)
            padded.pixels.push_back(picture.pixels[y % picture.height * picture.width + x % picture.width]);
    return padded;
}

ColourPicture halved(const ColourPicture& picture, bool alphaIsCover)
{
    ColourPicture half{std::max(picture.width / 2, 1), std::max(picture.height / 2, 1)};
    half.pixels.reserve(picture.pixels.size() / 4);
    const SrgbTables& srgb = SrgbTables::get();
    for (int y = 0; y < half.height; ++y)
        for (int x = 0; x < half.width; ++x) {
            const std::uint32_t* upper = &picture.pixels[std::size_t{2} * y * picture.width];
            const std::uint32_t* lower = upper + (picture.height > 1 ? picture.width : 0);
            const int right = std::min(2 * x + 1, picture.width - 1);
            glm::vec3 light(0);
            std::uint32_t alphas = 0;
            for (const std::uint32_t texel : {upper[x + x], upper[right], lower[x + x], lower[right]}) {
                light += static_cast<float>(alphaIsCover ? alphaOf(texel) + 1 : 1) * srgb.toLinear(texel);
                alphas += alphaOf(texel);
            }
            half.pixels.push_back(srgb.fromLinear(light * (1 / static_cast<float>(alphaIsCover ? alphas + 4 : 4))) |
                                  (alphas + 2) / 4 << 24);
        }
    return half;
}

/// Far leaves are drawn without their holes, which then show the shade inside a tree.
void colourHoles(ColourPicture& picture)
{
    glm::vec3 light(0);
    float count = 0;
    for (const std::uint32_t texel : picture.pixels)
        if (alphaOf(texel) != 0) {
            light += toLinear(texel);
            ++count;
        }
    const Colour shade = fromLinear(0.7f * light / std::max(count, 1.0f));
    std::ranges::replace_if(picture.pixels, [](std::uint32_t texel) { return alphaOf(texel) == 0; }, shade);
}

/// Without this, thin things such as bars and stems would vanish from the smaller levels.
void keepCover(ColourPicture& level, double cover)
{
    std::vector alphas(std::from_range, level.pixels | std::views::transform(alphaOf));
    const auto rank = static_cast<std::ptrdiff_t>(std::ceil(cover * static_cast<double>(alphas.size())));
    const auto last = alphas.begin() + std::clamp<std::ptrdiff_t>(rank - 1, 0, std::ssize(alphas) - 1);
    std::ranges::nth_element(alphas, last, std::greater());
    const std::uint32_t faintest = *last;
    if (faintest == 0 || faintest >= halfAlpha)
        return;
    for (std::uint32_t& texel : level.pixels)
        texel = (texel & 0xffffff) | std::min(alphaOf(texel) * (halfAlpha + 1) / faintest, 255U) << 24;
}

Texture::Alpha alphaKindOf(std::span<const std::uint32_t> texels)
{
    // Painting programs leave stray values near both ends, which the game treats as opaque or clear.
    const auto count = [&](std::uint32_t low, std::uint32_t high) {
        return std::ranges::count_if(
            texels, [=](std::uint32_t texel) { return alphaOf(texel) >= low && alphaOf(texel) <= high; });
    };
    if (count(26, 244) > std::ssize(texels) / 64)
        return Texture::Alpha::Translucent;
    return count(0, halfAlpha) > 0 ? Texture::Alpha::Holes : Texture::Alpha::Opaque;
}

} // namespace

glm::vec3 toLinear(Colour colour)
{
    return SrgbTables::get().toLinear(colour);
}

Colour fromLinear(glm::vec3 light)
{
    return SrgbTables::get().fromLinear(glm::clamp(light, 0.0f, 1.0f));
}

Texture::Texture(ColourPicture picture, bool alphaIsTintShare)
{
    precondition(picture.width > 0 && picture.height > 0);
    alpha_ = alphaIsTintShare ? Alpha::TintShare : alphaKindOf(picture.pixels);
    while (std::max(picture.width, picture.height) > maxSide)
        picture = halved(picture, !isOpaque());
    size_ = {picture.width, picture.height};
    if (!isOpaque())
        colourHoles(picture);
    levels_.reserve(std::bit_width(static_cast<unsigned>(std::min(picture.width, picture.height))) + 1);
    levels_.push_back(paddedToPowersOfTwo(std::move(picture)));
    while (std::min(levels_.back().width, levels_.back().height) > 1)
        levels_.push_back(halved(levels_.back(), !isOpaque()));
    if (alpha_ != Alpha::Holes)
        return;
    const std::vector<std::uint32_t>& texels = levels_.front().pixels;
    const auto covered = std::ranges::count_if(texels, [](std::uint32_t texel) { return alphaOf(texel) >= halfAlpha; });
    for (ColourPicture& level : levels_ | std::views::drop(1))
        keepCover(level, static_cast<double>(covered) / static_cast<double>(texels.size()));
}

} // namespace terrane
