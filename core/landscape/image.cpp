#include "landscape/image.hpp"

#include "formats/images/elevation.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

/// Replaces each of a line's squared distances by the least that any sample offers, as Felzenszwalb and Huttenlocher
/// do: each sample is a parabola, and the result is their lower envelope.
void spreadSquaredDistances(float* line, int count, std::ptrdiff_t stride)
{
    struct Parabola {
        double centre, height, start;
    };
    std::vector<Parabola> envelope;
    for (int at = 0; at < count; ++at) {
        Parabola next{1.0 * at, line[at * stride], -HUGE_VAL};
        while (!envelope.empty()) {
            const Parabola& last = envelope.back();
            next.start =
                (next.height - last.height) / (2 * (next.centre - last.centre)) + (next.centre + last.centre) / 2;
            if (next.start > last.start)
                break;
            envelope.pop_back();
        }
        envelope.push_back(next);
    }
    for (int at = count - 1; at >= 0; --at) {
        while (envelope.back().start > at)
            envelope.pop_back();
        const Parabola& lowest = envelope.back();
        line[at * stride] = static_cast<float>(lowest.height + (at - lowest.centre) * (at - lowest.centre));
    }
}

} // namespace

std::shared_ptr<const Image> Image::read(const std::filesystem::path& file, std::string_view name)
{
    const auto image = attempt([&] { return std::make_shared<const Image>(file); });
    if (!image)
        throwError(image.error().code, "the image {} cannot be used: {}", name, image.error().message);
    return *image;
}

Image::Image(const std::filesystem::path& file)
{
    Elevation elevation = Elevation::read(file, {.encoding = ElevationOptions::Encoding::Grey});
    const auto [black, white] = elevation.fullRange ? elevation.fullRange.value_or(ValueRange()) : elevation.range();
    size_ = {elevation.width, elevation.height};
    values_ = std::move(elevation.samples);
    for (float& value : values_)
        value = white > black ? (value - black) / (white - black) : 1 + 0 * value;
}

float Image::interpolate(const std::vector<float>& values, glm::dvec2 point) const
{
    if (std::min(point.x, point.y) < 0 || std::max(point.x, point.y) >= 1)
        return std::nanf("");
    const glm::dvec2 pixel = glm::clamp(point * glm::dvec2(size_) - 0.5, glm::dvec2(0), glm::dvec2(size_ - 1));
    const glm::ivec2 low(pixel);
    const glm::ivec2 high(glm::ceil(pixel));
    const glm::vec2 share(pixel - glm::dvec2(low));
    const auto inRow = [&](int row) {
        const float* samples = &values[static_cast<std::size_t>(row) * size_.x];
        return samples[low.x] + share.x * (samples[high.x] - samples[low.x]);
    };
    const float north = inRow(low.y);
    return north + share.y * (inRow(high.y) - north);
}

std::vector<float> Image::measureEdges() const
{
    constexpr float farAway = 1e12f;
    std::vector<float> distances(values_.size());
    std::vector<float> squares(values_.size());
    for (const bool ofLight : {true, false}) {
        const auto isMeasured = [&](std::size_t at) { return (values_[at] >= 0.5f) == ofLight; };
        for (std::size_t at = 0; at < squares.size(); ++at)
            squares[at] = isMeasured(at) ? farAway : 0;
        for (int x = 0; x < size_.x; ++x)
            spreadSquaredDistances(&squares[x], size_.y, size_.x);
        for (int z = 0; z < size_.y; ++z)
            spreadSquaredDistances(&squares[static_cast<std::size_t>(z) * size_.x], size_.x, 1);
        for (std::size_t at = 0; at < squares.size(); ++at)
            if (isMeasured(at))
                distances[at] = (std::sqrt(squares[at]) - 0.5f) * (ofLight ? 1.0f : -1.0f);
    }
    return distances;
}

} // namespace terrane
