#include "render/noise_image.hpp"

#include <glm/gtc/noise.hpp>

#include <vector>

namespace terrane {
namespace {

constexpr int noiseSide = 256;

std::vector<float> tilingNoise(glm::vec2 cells, int octaves, float gain)
{
    std::vector<float> values(std::size_t{noiseSide} * noiseSide);
    for (float strength = 1; octaves-- > 0; cells *= 2, strength *= gain)
        for (int at = 0; at < noiseSide * noiseSide; ++at) {
            const glm::vec2 place = glm::ivec2(at % noiseSide, at / noiseSide) + 37 * octaves;
            values[at] += strength * glm::perlin(place / float{noiseSide} * cells, cells);
        }
    return values;
}

QImage makeNoiseImage()
{
    const std::vector clouds = tilingNoise({5, 5}, 5, 0.55f);
    const std::vector waves = tilingNoise({9, 14}, 2, 0.45f);
    const auto waveAt = [&](int x, int z) {
        return waves[(x + noiseSide) % noiseSide + (z + noiseSide) % noiseSide * noiseSide];
    };
    const auto channel = [](float value) { return static_cast<int>(std::clamp(128 + 127 * value, 0.0f, 255.0f)); };
    QImage image(noiseSide, noiseSide, QImage::Format_RGBA8888);
    for (int z = 0; z < noiseSide; ++z)
        for (int x = 0; x < noiseSide; ++x)
            image.setPixel(x, z,
                           qRgb(channel(clouds[x + z * noiseSide]), channel(3 * (waveAt(x + 1, z) - waveAt(x - 1, z))),
                                channel(3 * (waveAt(x, z + 1) - waveAt(x, z - 1)))));
    return image;
}

} // namespace

const QImage& noiseImage()
{
    static const QImage image = makeNoiseImage();
    return image;
}

} // namespace terrane
