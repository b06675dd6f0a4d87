#include "landscape/area.hpp"

#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include <algorithm>

namespace terrane {
namespace {

namespace geometry = boost::geometry;
using PlanePoint = geometry::model::point<double, 2, geometry::cs::cartesian>;
using PlaneBox = geometry::model::box<PlanePoint>;
using IndexEntry = std::pair<PlaneBox, std::size_t>;

PlanePoint planePointOf(glm::dvec2 place)
{
    return {place.x, place.y};
}

PlaneBox planeBoxOf(const Area& area)
{
    return {planePointOf(area.min), planePointOf(area.max)};
}

} // namespace

bool Segment::comesWithin(double metres, const Area& area) const
{
    if (from == to)
        return geometry::distance(planePointOf(from), planeBoxOf(area)) <= metres;
    return geometry::distance(geometry::model::segment<PlanePoint>(planePointOf(from), planePointOf(to)),
                              planeBoxOf(area)) <= metres;
}

Area Area::around(std::span<const glm::ivec2> points)
{
    Area area{points.front(), points.front()};
    for (const glm::ivec2 point : points)
        area = area.joinedWith({point, point});
    return area;
}

std::vector<glm::ivec2> simplified(std::span<const glm::ivec2> line, double tolerance)
{
    geometry::model::linestring<PlanePoint> whole;
    geometry::model::linestring<PlanePoint> kept;
    for (const glm::ivec2 point : line)
        whole.push_back(planePointOf(point));
    geometry::simplify(whole, kept, tolerance);
    std::vector<glm::ivec2> points;
    for (const PlanePoint& point : kept)
        points.emplace_back(point.get<0>(), point.get<1>());
    return points;
}

struct AreaIndex::Tree {
    geometry::index::rtree<IndexEntry, geometry::index::linear<16>> entries;
};

AreaIndex::AreaIndex(std::span<const Area> areas)
{
    std::vector<IndexEntry> entries;
    entries.reserve(areas.size());
    for (const Area& area : areas)
        entries.emplace_back(planeBoxOf(area), entries.size());
    tree_ = std::make_shared<const Tree>(decltype(Tree::entries)(entries));
}

std::vector<std::size_t> AreaIndex::touching(const Area& area) const
{
    std::vector<std::size_t> found;
    tree_->entries.query(
        geometry::index::intersects(planeBoxOf(area)),
        boost::make_function_output_iterator([&](const IndexEntry& entry) { found.push_back(entry.second); }));
    std::ranges::sort(found);
    return found;
}

} // namespace terrane
