#include "render/skyline.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <ranges>

namespace terrane {
namespace {

glm::dvec2 onGround(const glm::dvec3& vector)
{
    return {vector.x, vector.z};
}

} // namespace

Skyline::Skyline(const Camera& camera, std::span<const glm::dvec3, 4> rays)
    : eye_(camera.position), ahead_(camera.right().z, -camera.right().x), rightward_(onGround(camera.right()))
{
    glm::dvec2 low(std::numeric_limits<double>::max());
    double right = std::numeric_limits<double>::lowest();
    for (const glm::dvec3& ray : rays) {
        const double depth = glm::dot(onGround(ray), ahead_);
        if (depth < 0.1 * glm::length(ray))
            return;
        const glm::dvec2 place = glm::dvec2(glm::dot(onGround(ray), rightward_), ray.y) / depth;
        low = glm::min(low, place);
        right = std::max(right, place.x);
    }
    left_ = low.x;
    stripsInMetre_ = stripCount / (right - left_);
    heights_.assign(stripCount, static_cast<float>(low.y));
}

bool Skyline::comesBefore(const PooledMesh::Part& one, const PooledMesh::Part& other) const
{
    // Parts are squares of a quadtree. Of the widest line that parts two of them, the camera's side comes first.
    constexpr std::int64_t offset = std::int64_t{1} << 40;
    const auto bitsOf = [](const glm::dvec3& place) {
        return glm::u64vec2(glm::i64vec2(glm::floor(onGround(place))) + offset);
    };
    const glm::u64vec2 first = bitsOf(one.corner);
    const glm::u64vec2 differing = first ^ bitsOf(other.corner);
    const int axis = std::bit_width(differing.y) > std::bit_width(differing.x) ? 1 : 0;
    const std::uint64_t bit = std::bit_floor(differing[axis]);
    const std::uint64_t line = (first[axis] | bit) & ~(bit - 1);
    return bit != 0 && (first[axis] >= line) == (bitsOf(eye_)[axis] >= line);
}

std::optional<float> Skyline::add(const PooledMesh::Part& part)
{
    constexpr int side = FarRelief::side;
    // The world's floor has no underside, so from below it nothing is solid.
    if (heights_.empty() || eye_.y < part.corner.y)
        return noFloor;
    const glm::dvec2 corner = onGround(part.corner - eye_);
    const double step = part.size.x / side;
    std::array<std::array<glm::vec2, side + 1>, side + 1> points;
    for (int z = 0; z <= side; ++z)
        for (int x = 0; x <= side; ++x) {
            const glm::dvec2 place = corner + step * glm::dvec2(x, z);
            const double depth = glm::dot(place, ahead_);
            if (depth < 1)
                return noFloor;
            const double nearness = 1 / depth;
            points[z][x] = {(glm::dot(place, rightward_) * nearness - left_) * stripsInMetre_, nearness};
        }

    std::array<Footprint, std::size_t{side} * side> footprints;
    for (int z = 0; z < side; ++z)
        for (int x = 0; x < side; ++x) {
            const auto [one, two, three, four] =
                std::tie(points[z][x], points[z][x + 1], points[z + 1][x], points[z + 1][x + 1]);
            const glm::vec2 low = glm::min(glm::min(one, two), glm::min(three, four));
            const glm::vec2 high = glm::max(glm::max(one, two), glm::max(three, four));
            // One strip beyond each edge keeps a square there out of the picture.
            footprints[x + side * z] = {std::clamp(low.x, -1.0f, stripCount + 1.0f),
                                        std::clamp(high.x, -1.0f, stripCount + 1.0f), low.y, high.y};
        }
    const auto strips = [this](int first, int end) {
        first = std::clamp(first, 0, stripCount);
        return std::span(heights_).subspan(first, std::clamp(end, first, stripCount) - first);
    };
    const auto eyeHeight = static_cast<float>(eye_.y);

    bool shows = false;
    float floor = -noFloor;
    for (const auto& [square, footprint] : std::views::zip(part.relief->squares, footprints)) {
        const std::span<const float> touched =
            strips(static_cast<int>(footprint.left + 1) - 1, static_cast<int>(footprint.right + 1));
        if (touched.empty() || square.top == FarRelief::none)
            continue;
        const float outline = std::ranges::min(touched);
        // The spare metre covers rounding, and the overlap of quads.
        const float hidden = eyeHeight + outline / (outline < 0 ? footprint.leastNearness : footprint.mostNearness) - 1;
        floor = std::min(floor, hidden);
        shows = shows || static_cast<float>(square.top) > hidden;
    }
    if (!shows)
        return std::nullopt;
    if (part.dither.isWhole())
        for (const auto& [square, footprint] : std::views::zip(part.relief->squares, footprints)) {
            const float rise = static_cast<float>(square.solidTop) - eyeHeight;
            const float outline = rise * (rise < 0 ? footprint.mostNearness : footprint.leastNearness);
            if (square.solidTop != FarRelief::none)
                for (float& height :
                     strips(static_cast<int>(footprint.left + 1), static_cast<int>(footprint.right + 1) - 1))
                    height = std::max(height, outline);
        }
    return floor;
}

} // namespace terrane
