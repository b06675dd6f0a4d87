#include "landscape/course.hpp"

#include "landscape/route.hpp"

namespace terrane {

int Course::reach() const
{
    const double widest = std::max(options.number("radius"), options.number("width") * (1 + options.share("widen")));
    const int objects = options.text("object").empty() ? 0 : std::abs(options.integer("offset")) + Object::maxReach;
    return static_cast<int>(widest) + std::max(skirt, objects) + 2;
}

Area Course::bounds() const
{
    const Area drawn = Area::around(points);
    // A curve stays within a quarter of its chord.
    const int bulge =
        options.number("curve") > 0 ? std::max(drawn.max.x - drawn.min.x, drawn.max.y - drawn.min.y) / 4 : 0;
    return drawn.grownBy(bulge + static_cast<int>(meanderReachOf(*this)) + reach());
}

Result<> Course::validate() const
{
    if (points.empty() || points.size() > maxPoints)
        return failure(ErrorCode::Invalid, "a {} has from 1 to {} points, and this has {}; draw it in parts", kind->id,
                       maxPoints, points.size());
    double length = 0;
    for (glm::dvec2 last = points.front(); const glm::dvec2 point : points) {
        if (std::max(std::abs(point.x), std::abs(point.y)) > worldReach)
            return failure(ErrorCode::Invalid, "the point {:.0f},{:.0f} is outside the world, which ends at {} m",
                           point.x, point.y, worldReach);
        length += glm::distance(std::exchange(last, point), point);
    }
    if (length == 0 && kind->needsLength())
        return failure(ErrorCode::Invalid, "the {} has no length; it needs at least two different points", kind->id);
    if (length > maxLength)
        return failure(ErrorCode::TooLarge, "a {} may be {} km long; draw it in parts", kind->id, maxLength / 1000);
    return {};
}

} // namespace terrane
