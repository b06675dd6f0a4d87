#include "lod/far_mesher.hpp"

#include "base/profiler.hpp"
#include "lod/far_slopes.hpp"

#include <ranges>

// A far cell stands for a staircase of voxels. Its top and its walls cover as much of the screen as the stairs' treads
// and risers would, so they take those faces' mean colour and mean occlusion, and the two views match.

namespace terrane {
namespace {

using Stack = std::span<const FarLayer>;

/// This is the mean occlusion of a face beside a one-voxel step, in Quad's shade units.
constexpr int stepShade = 6;
/// A wall taller than this many cells is drawn as a cliff.
constexpr int maxRiserCells = 3;

ChunkPos quadrantPosition(RegionPos region, int quadrant)
{
    return {2 * region.x + quadrant % 2, 0, 2 * region.z + quadrant / 2};
}

bool restsOn(const FarLayer& upper, const FarLayer& lower)
{
    return upper.bottom == lower.top;
}

int groundOf(Stack stack, int fallback)
{
    const auto ground = std::ranges::find(stack, false, &FarLayer::water);
    return ground == stack.end() ? fallback : ground->top;
}

int bareGroundOf(Stack stack, int fallback)
{
    const auto ground =
        std::ranges::find_if(stack, [](const FarLayer& layer) { return !layer.water && !layer.vegetation; });
    return ground == stack.end() ? fallback : ground->top;
}

bool isWaterAt(Stack stack, int y)
{
    return std::ranges::any_of(
        stack, [&](const FarLayer& layer) { return layer.water && y >= layer.bottom && y < layer.top; });
}

bool isSolidBetween(Stack stack, int top, int bottom)
{
    for (const FarLayer& layer : stack)
        if (!layer.water && layer.top >= top)
            top = std::min(top, layer.bottom);
    return top <= bottom;
}

/// Returns the sky light at height `y` in a cell's air or water.
int skyAt(Stack stack, int y)
{
    for (const FarLayer& layer : stack)
        if (y >= layer.bottom)
            return layer.water && y < layer.top ? dimmedByWater(layer.sky, layer.top - y) : layer.sky;
    return 15;
}

/// A face's height range, with the light and water in front of it.
struct FaceSpan {
    int top, bottom, skyAtTop, skyAtBottom;
    bool wet;

    static FaceSpan facing(Stack stack, int top, int bottom)
    {
        return {top, bottom, skyAt(stack, top - 1), skyAt(stack, bottom), isWaterAt(stack, bottom)};
    }
};

/// Collects the quads of one mesh range, row by row. A face that matches the previous cell's widens that quad.
class QuadRows {
public:
    std::vector<Quad> quads;

    void startCell(bool startsRow)
    {
        std::swap(previous_, current_);
        current_.clear();
        if (startsRow)
            previous_.clear();
    }

    void add(const Quad& quad)
    {
        for (const std::size_t index : previous_)
            if (canMerge(quads[index], quad)) {
                quads[index].geometry += Quad::packGeometry(0, 0, 0, 1, 2, Face::West);
                current_.push_back(index);
                return;
            }
        current_.push_back(quads.size());
        quads.push_back(quad);
    }

    /// Merges horizontal quads with equal ones in the previous row.
    void joinRows()
    {
        std::array<std::size_t, chunkSide> lastAt{};
        std::size_t kept = 0;
        for (const Quad quad : quads) {
            Quad& before = quads[lastAt[quad.voxel().x]];
            if (kept > 0 && axisOf(quad.face()) == 1 && canMerge(before, quad) && before.width() == quad.width() &&
                before.voxel() + glm::ivec3(0, 0, before.length()) == quad.voxel()) {
                before.geometry += Quad::packGeometry(0, 0, 0, 2, 1, Face::West);
            } else {
                lastAt[quad.voxel().x] = kept;
                quads[kept++] = quad;
            }
        }
        quads.resize(kept);
    }

private:
    static bool canMerge(const Quad& a, const Quad& b)
    {
        return !a.is(Quad::sloped) && a.lamp == b.lamp && a.paint == b.paint && a.sky == b.sky &&
               a.geometry >> 25 == b.geometry >> 25;
    }

    std::vector<std::size_t> previous_, current_;
};

class QuadrantMesher {
public:
    /// Without slopes, every cell is a box.
    QuadrantMesher(const FarLandscape& landscape, const FarSlopes* slopes, int quadrant)
        : landscape_(landscape), surface_(slopes), quadrant_(quadrant), cellSize_(landscape.region().cellSize())
    {
        for (int z = -1; z <= chunkSide; ++z)
            for (int x = -1; x <= chunkSide; ++x) {
                const glm::ivec2 at = glm::clamp(inRegion({x, z}), 0, regionSide - 1);
                stacks_[z + 1][x + 1] = landscape.at(at.x, at.y);
            }
        for (int cell = 0; cell < chunkArea && cellSize_ > 1; ++cell)
            if (const glm::ivec2 at(cell % chunkSide, cell / chunkSide); !isSloped(at))
                slopes_[cell] = slopeAt(at);
    }

    MeshUpdate mesh() &&
    {
        for (int face = 0; face < cubeFaceCount; ++face)
            addFaces(static_cast<Face>(face));
        MeshUpdate update{quadrantPosition(landscape_.region(), quadrant_),
                          {},
                          landscape_.region().level,
                          Presence::Arrives,
                          lowest_,
                          highest_,
                          nullptr,
                          std::make_shared<const FarRelief>(relief_)};
        ranges_[std::to_underlying(Face::Up)].joinRows();
        ranges_[std::to_underlying(Face::Down)].joinRows();
        ranges_[MeshRanges::blended].joinRows();
        update.mesh.quads.reserve(std::ranges::fold_left(
            ranges_, 0UZ, [](std::size_t sum, const QuadRows& rows) { return sum + rows.quads.size(); }));
        for (int range = 0; range <= MeshRanges::blended; ++range) {
            update.mesh.quads.append_range(ranges_[range].quads);
            update.mesh.ranges.starts[range + 1] = static_cast<std::uint32_t>(update.mesh.quads.size());
        }
        return update;
    }

private:
    glm::ivec2 inRegion(glm::ivec2 cell) const { return cell + chunkSide * glm::ivec2(quadrant_ % 2, quadrant_ / 2); }
    /// Past the region's edge, this returns the nearest cell inside it.
    Stack stackAt(glm::ivec2 cell) const { return stacks_[cell.y + 1][cell.x + 1]; }

    bool isSloped(glm::ivec2 cell) const { return surface_ != nullptr && surface_->isSloped(inRegion(cell)); }

    void addFaces(Face face)
    {
        face_ = face;
        const int axis = axisOf(face);
        const glm::ivec2 step = glm::ivec2(axis == 0 ? 1 : 0, axis == 2 ? 1 : 0) * (isPositive(face) ? 1 : -1);
        for (int row = 0; row < chunkSide; ++row)
            for (int along = 0; along < chunkSide; ++along) {
                cell_ = axis == 0 ? glm::ivec2(row, along) : glm::ivec2(along, row);
                ranges_[std::to_underlying(face)].startCell(along == 0);
                ranges_[MeshRanges::blended].startCell(along == 0);
                const bool atBorder = axis != 1 && row == (isPositive(face) ? chunkSide - 1 : 0);
                if (isSloped(cell_)) {
                    if (face == Face::Up)
                        addSlope(surface_->at(inRegion(cell_)));
                    else if (axis != 1 && (atBorder || !isSloped(cell_ + step)))
                        addSkirtOfSlope(surface_->at(inRegion(cell_)));
                } else if (face == Face::Up) {
                    addTops(stackAt(cell_));
                } else if (face == Face::Down) {
                    addUndersides(stackAt(cell_));
                } else {
                    addWalls(stackAt(cell_), stackAt(cell_ + step), atBorder || isSloped(cell_ + step));
                }
            }
    }

    /// Returns the ground's normal, estimated from the neighbouring cells.
    glm::vec3 slopeAt(glm::ivec2 cell) const
    {
        const int own = bareGroundOf(stackAt(cell), 0);
        const auto fall = [&](glm::ivec2 step) {
            const glm::ivec2 span = glm::clamp(inRegion(cell + step), 0, regionSide - 1) -
                                    glm::clamp(inRegion(cell - step), 0, regionSide - 1);
            return static_cast<float>(bareGroundOf(stackAt(cell - step), own) -
                                      bareGroundOf(stackAt(cell + step), own)) /
                   static_cast<float>((span.x + span.y) * cellSize_);
        };
        return glm::normalize(glm::vec3(fall({1, 0}), 1, fall({0, 1})));
    }

    /// Bends a coarse face's normal toward the slope's, since steps of a few pixels would speckle a hillside.
    glm::vec3 normalOf(const FarLayer& layer, const FaceSpan& span) const
    {
        glm::vec3 normal(0);
        normal[axisOf(face_)] = isPositive(face_) ? 1 : -1;
        if (layer.water || face_ == Face::Down || cellSize_ == 1)
            return normal;
        const float share = std::min(0.3f * static_cast<float>(landscape_.region().level), 0.9f);
        const bool standsOut = layer.vegetation || span.top - span.bottom > (maxRiserCells + 1) * cellSize_;
        return glm::normalize(glm::mix(normal, slopes_[pillarAt(cell_.x, cell_.y)], standsOut ? 0.6f * share : share));
    }

    Quad quadOf(const FarLayer& layer, Colour colour, const FaceSpan& span, int shade, glm::vec3 normal)
    {
        lowest_ = std::min(lowest_, span.bottom);
        highest_ = std::max(highest_, span.top);
        FarRelief::Square& square = relief_.around(cell_);
        square.top = std::max(square.top, static_cast<std::int16_t>(span.top));
        Quad::FarSurface surface = layer.vegetation ? Quad::FarSurface::Canopy : Quad::FarSurface::Ground;
        if (layer.water)
            surface = Quad::FarSurface::Water;
        return {Quad::packGeometry(cell_.x, quadrant_, cell_.y, 1, 1, face_) | Quad::packShade(shade),
                colour | std::uint32_t{std::to_underlying(surface)} << 24 | (layer.glows ? Quad::glowing : 0) |
                    (span.wet ? Quad::wet : 0),
                Quad::packFarLight(span.skyAtBottom, span.skyAtTop, normal), Quad::packHeights(span.bottom, span.top)};
    }

    void emit(const FarLayer& layer, Colour colour, const FaceSpan& span, int shade)
    {
        ranges_[layer.water ? MeshRanges::blended : std::to_underlying(face_)].add(
            quadOf(layer, colour, span, shade, normalOf(layer, span)));
    }

    /// The heights belong to the quad's corners. It stays a plain quad where it can, so that it may merge.
    void emitSloped(const FarSlopes::Cell& cell, const FarSlopes::Corners& heights)
    {
        const auto [low, high] = std::ranges::minmax(heights);
        const int sky = cell.isSubmerged ? cell.top->sky : 15;
        const auto shade =
            static_cast<int>(std::min(stepShade * std::sqrt(1 - cell.normal.y * cell.normal.y) / cell.normal.y, 4.0f));
        Quad quad = quadOf(*cell.top, cell.colour, {high, low, sky, sky, cell.isSubmerged}, shade, cell.normal);
        if (face_ == Face::Up ? low != high : heights[1] != heights[3])
            quad.setSlope(heights);
        ranges_[std::to_underlying(face_)].add(quad);
    }

    void noteSolidTop(int top)
    {
        FarRelief::Square& square = relief_.around(cell_);
        square.solidTop = std::min(square.solidTop, static_cast<std::int16_t>(top));
    }

    void addSlope(const FarSlopes::Cell& cell)
    {
        noteSolidTop(std::ranges::min(cell.heights));
        emitSloped(cell, cell.heights);
        if (const FarLayer* water = cell.water)
            emit(*water, water->topColour, {water->top, water->top, water->sky, water->sky, false}, 0);
    }

    /// The top of a skirt looks like the slope, which hides a crack. Rock goes on below, in case the neighbour is a
    /// pit.
    void addSkirtOfSlope(const FarSlopes::Cell& cell)
    {
        const int across = axisOf(face_) == 0 ? 2 : 1;
        const int first = isPositive(face_) ? across : 0;
        const int start = cell.heights[first];
        const int end = cell.heights[first + 3 - across];
        const int level = std::min(start, end) - std::min(cellSize_, 64);
        const int bottom = std::max({level, std::max(start, end) - Quad::maxRise, landscape_.floor()});
        emitSloped(cell, {bottom, start, bottom, end});
        const FarLayer& rock = stackAt(cell_).back();
        if (bottom > landscape_.floor() && !isSloped(cell_ + glm::ivec2(stepToward(face_).x, stepToward(face_).z)))
            ranges_[std::to_underlying(face_)].add(
                quadOf(rock, cell.isSubmerged ? cell.colour : rock.sideColour,
                       {bottom, landscape_.floor(), cell.top->sky, cell.top->sky, cell.isSubmerged}, 0, cell.normal));
    }

    void addTops(Stack stack)
    {
        int solidTop = landscape_.floor();
        for (const FarLayer& layer : stack | std::views::reverse)
            if (!layer.water && layer.bottom <= solidTop)
                solidTop = layer.top;
        noteSolidTop(solidTop > landscape_.floor() ? solidTop : FarRelief::none);
        for (std::size_t at = 0; at < stack.size(); ++at) {
            const FarLayer& layer = stack[at];
            if (at > 0 && restsOn(stack[at - 1], layer) && (!stack[at - 1].water || layer.water))
                continue;
            int rise = 0;
            if (!layer.water && layer.sky > 0)
                for (const glm::ivec2 side : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}})
                    rise += std::clamp(groundOf(stackAt(cell_ + side), layer.top) - layer.top, 0, cellSize_);
            emit(layer, layer.topColour, {layer.top, layer.top, layer.sky, layer.sky, isWaterAt(stack, layer.top)},
                 std::min(stepShade * rise / cellSize_, 10));
        }
    }

    void addUndersides(Stack stack)
    {
        for (std::size_t at = 0; at < stack.size(); ++at) {
            const FarLayer& layer = stack[at];
            const bool covered =
                at + 1 < stack.size() && restsOn(layer, stack[at + 1]) && (layer.water || !stack[at + 1].water);
            if (!covered && layer.bottom > landscape_.floor())
                emit(layer, layer.sideColour, {layer.bottom, layer.bottom, 9, 9, false}, 0);
        }
    }

    /// At a quadrant's border the neighbour on screen is unknown, so solid layers get a skirt. Water does not.
    void addWalls(Stack stack, Stack beside, bool atBorder)
    {
        // Half of all sides are hidden by higher ground.
        if (!atBorder && !stack.empty() && isSolidBetween(beside, stack.front().top, stack.back().bottom))
            return;
        while (!stack.empty()) {
            std::size_t count = 1;
            while (count < stack.size() && restsOn(stack[count - 1], stack[count]) &&
                   stack[count].water == stack[0].water)
                ++count;
            const Stack body = stack.first(count);
            stack = stack.subspan(count);
            if (atBorder && !body[0].water) {
                addSkirt(body, isWaterAt(stackAt(cell_), body[0].top));
                continue;
            }
            int top = body.front().top;
            for (const FarLayer& other : beside)
                if (top > body.back().bottom && other.bottom < top) {
                    addWall(body, top, std::max(other.top, body.back().bottom), beside);
                    top = other.water && !body[0].water ? std::min(top, other.top) : other.bottom;
                }
            addWall(body, top, body.back().bottom, beside);
        }
    }

    void addWall(Stack body, int top, int bottom, Stack beside)
    {
        if (top <= bottom)
            return;

        const int riser = (top - bottom + cellSize_ / 2) / cellSize_;
        const int shade = body[0].water ? 0 : stepShade / std::max(riser, 1);
        if (riser <= maxRiserCells && top == body[0].top && bottom > body.back().bottom) {
            Colour colour = body[0].sideColour;
            if (const int covered = top - body[0].bottom; covered < riser && body.size() > 1)
                colour = blend(body[1].sideColour, colour, static_cast<float>(covered) / static_cast<float>(riser));
            emit(body[0], colour, FaceSpan::facing(beside, top, bottom), shade);
            return;
        }
        for (const FarLayer& layer : body)
            if (const int high = std::min(top, layer.top), low = std::max(bottom, layer.bottom); high > low)
                emit(layer, layer.sideColour, FaceSpan::facing(beside, high, low), shade);
    }

    /// Adds a border wall. Only its top is ever visible, so its layers are thickened to match a staircase.
    void addSkirt(Stack body, bool wet)
    {
        int top = body[0].top;
        const std::size_t count = std::min<std::size_t>(body.size(), cellSize_ == 1 ? 4 : 2);
        for (std::size_t at = 0; at < count && top > body.back().bottom; ++at) {
            const int bottom = at + 1 == count
                                   ? body.back().bottom
                                   : std::max(std::min(body[at].bottom, top - (2 * cellSize_ - 1)), body.back().bottom);
            emit(body[at], body[at].sideColour, {top, bottom, body[0].sky, body[0].sky, wet}, stepShade);
            top = bottom;
        }
    }

    const FarLandscape& landscape_;
    const FarSlopes* surface_;
    int quadrant_, cellSize_;
    std::array<QuadRows, MeshRanges::blended + 1> ranges_;
    std::array<std::array<Stack, chunkSide + 2>, chunkSide + 2> stacks_;
    std::array<glm::vec3, chunkArea> slopes_{};
    FarRelief relief_;
    Face face_ = Face::Up;
    glm::ivec2 cell_{};
    int lowest_ = HeightRange::highest, highest_ = HeightRange::lowest;
};

} // namespace

std::vector<MeshUpdate> meshRegion(const FarLandscape& landscape, FarStyle style)
{
    const ProfileScope scope(Zone::FarMesh);
    const bool isSloped = style == FarStyle::Slopes && landscape.region().level >= FarSlopes::finestLevel;
    const auto slopes = isSloped ? std::make_unique<const FarSlopes>(landscape) : nullptr;
    return {std::from_range, std::views::iota(0, 4) | std::views::transform([&](int quadrant) {
                                 return QuadrantMesher(landscape, slopes.get(), quadrant).mesh();
                             })};
}

std::vector<MeshUpdate> removalUpdates(RegionPos region)
{
    return {std::from_range,
            std::views::iota(0, 4) | std::views::transform([&](int quadrant) {
                return MeshUpdate{quadrantPosition(region, quadrant), {}, region.level, Presence::Leaves};
            })};
}

} // namespace terrane
