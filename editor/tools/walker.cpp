#include "tools/walker.hpp"

#include "base/text.hpp"
#include "voxel/block_shape.hpp"
#include "voxel/collision.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

constexpr double bodyHalfWidth = 0.3, bodyHeight = 1.8;
constexpr double gravity = 32, jumpSpeed = 9.2, maxFallSpeed = 78;
/// A player steps up this far without jumping.
constexpr double stepHeight = 0.6;
/// A body that is only this far inside a block counts as touching it.
constexpr double skin = 1e-6;

struct Solid {
    glm::dvec3 min, max;

    bool overlapsAlong(int axis, const Solid& other) const
    {
        return min[axis] < other.max[axis] - skin && max[axis] > other.min[axis] + skin;
    }
};

Solid bodyAt(glm::dvec3 feet)
{
    return {feet - glm::dvec3(bodyHalfWidth, 0, bodyHalfWidth),
            feet + glm::dvec3(bodyHalfWidth, bodyHeight, bodyHalfWidth)};
}

} // namespace

/// Answers where a body can go among the loaded blocks.
class Walker::Surroundings {
public:
    explicit Surroundings(const TerrainView& terrain) : terrain_(terrain) {}

    HeightRange height() const { return terrain_.inputs.generator->recipe().height; }

    bool isLoadedAround(glm::dvec3 feet) const
    {
        constexpr int margin = 6;
        const glm::ivec3 voxel(glm::floor(feet));
        return std::ranges::all_of(std::array<glm::ivec3, 4>{{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}}},
                                   [&](glm::ivec3 corner) { return columnAt(voxel + margin * corner) != nullptr; });
    }

    bool isInWater(glm::dvec3 point) const
    {
        const Block block = blockAt(glm::floor(point));
        return lookOf(block).holdsWater() || isLava(block);
    }

    bool canClimb(glm::dvec3 feet) const
    {
        return endsWithAny(blockAt(glm::floor(feet)).name(), {"ladder", "vine", "vines", "vines_plant", "scaffolding"});
    }

    bool isFree(glm::dvec3 feet) const
    {
        const Solid body = bodyAt(feet);
        return std::ranges::none_of(solidsNear(body, true), [&](const Solid& solid) {
            return body.overlapsAlong(0, solid) && body.overlapsAlong(1, solid) && body.overlapsAlong(2, solid);
        });
    }

    /// Returns how much of a move along an axis the body can make.
    double clip(glm::dvec3 feet, int axis, double move, bool withTrees = true) const
    {
        const Solid body = bodyAt(feet);
        Solid swept = body;
        (move < 0 ? swept.min : swept.max)[axis] += move;
        for (const Solid& solid : solidsNear(swept, withTrees)) {
            if (!body.overlapsAlong((axis + 1) % 3, solid) || !body.overlapsAlong((axis + 2) % 3, solid))
                continue;
            if (move > 0 && solid.min[axis] >= body.max[axis] - skin)
                move = std::min(move, solid.min[axis] - body.max[axis]);
            else if (move < 0 && solid.max[axis] <= body.min[axis] + skin)
                move = std::max(move, solid.max[axis] - body.min[axis]);
        }
        return move;
    }

    /// Moves along the ground, and slides along what is in the way.
    glm::dvec3 slide(glm::dvec3 feet, glm::dvec3 move) const
    {
        for (const int axis : {0, 2})
            feet[axis] += clip(feet, axis, move[axis]);
        return feet;
    }

    /// Slides from up to `rise` higher, and comes down again.
    glm::dvec3 slideOver(glm::dvec3 feet, glm::dvec3 move, double rise) const
    {
        rise = clip(feet, 1, rise);
        feet = slide(feet + glm::dvec3(0, rise, 0), move);
        return feet + glm::dvec3(0, clip(feet, 1, -rise), 0);
    }

    /// Returns the ground or the water below, through any trees.
    std::optional<glm::dvec3> floorUnder(glm::dvec3 feet) const
    {
        for (; feet.y > height().min - 1; feet.y -= 1) {
            if (isInWater(feet))
                return feet;
            if (const double fall = clip(feet, 1, -1, false); fall > -1)
                return feet + glm::dvec3(0, fall, 0);
        }
        return std::nullopt;
    }

private:
    const Column* columnAt(glm::ivec3 voxel) const
    {
        const auto found = terrain_.columns.find(columnOf(voxel));
        return found == terrain_.columns.end() ? nullptr : found->second.voxels.get();
    }

    Block blockAt(glm::ivec3 voxel) const
    {
        const Column* column = columnAt(voxel);
        return column ? column->section(chunkOf(voxel.y)).chunk().at(voxel & (chunkSide - 1)) : Block();
    }

    const BlockLook& lookOf(Block block) const
    {
        if (!looks_.contains(block))
            looks_[block] = terrain_.inputs.generator->looks().of(block);
        return looks_[block];
    }

    std::vector<Solid> solidsNear(const Solid& space, bool withTrees) const
    {
        std::vector<Solid> solids;
        // A fence reaches into the voxel above it.
        forEachIn(Box{glm::floor(space.min - glm::dvec3(0, 0.5, 0)), glm::floor(space.max)}, [&](glm::ivec3 voxel) {
            const Block block = blockAt(voxel);
            // A player would open these.
            if (endsWithAny(block.name(), {"_door", "_gate", "scaffolding"}) ||
                (!withTrees && lookOf(block).vegetation))
                return;
            const bool isTall = endsWithAny(block.name(), {"_fence", "_wall"});
            for (const BlockShape::Part& part : collisionOf(block, lookOf(block))) {
                Solid& solid = solids.emplace_back(glm::dvec3(voxel) + glm::dvec3(part.min) / 16.0,
                                                   glm::dvec3(voxel) + glm::dvec3(part.max) / 16.0);
                if (isTall)
                    solid = {{solid.min.x, voxel.y, solid.min.z}, {solid.max.x, voxel.y + 1.5, solid.max.z}};
            }
        });
        return solids;
    }

    const TerrainView& terrain_;
    mutable std::map<Block, BlockLook> looks_;
};

bool Walker::advance(Camera& camera, const TerrainView& terrain, const Flight& keys, bool runs, double seconds)
{
    const Surroundings around(terrain);
    const bool wasMoved = camera.position != eye_;
    if (wasMoved)
        feet_ = camera.position - glm::dvec3(0, eyeHeight, 0);
    isInMotion_ = false;
    if (!around.isLoadedAround(feet_))
        return true;
    if ((wasMoved || !around.isFree(feet_)) && !land(around))
        return false;

    Camera level = camera;
    level.pitch = 0;
    const glm::dvec3 heading = level.forward() * keys.axis(FlightDirection::Forward, FlightDirection::Back) +
                               level.right() * keys.axis(FlightDirection::Right, FlightDirection::Left);
    const double speed = runs ? runningSpeed : walkingSpeed;
    const glm::dvec3 velocity = glm::length(heading) > 0.5 ? glm::normalize(heading) * speed : glm::dvec3();
    // Equal short steps make a jump as high at any frame rate.
    constexpr double longestStep = 0.01;
    const int steps = std::max(static_cast<int>(std::ceil(seconds / longestStep)), 1);
    for (int done = 0; done < steps; ++done)
        step(around, velocity, keys.axis(FlightDirection::Up, FlightDirection::Down), std::max(seconds / steps, 1e-3));
    eye_ = camera.position = Camera::clampToWorld(feet_ + glm::dvec3(0, eyeHeight, 0));
    return feet_.y > around.height().min - chunkSide;
}

bool Walker::land(const Surroundings& around)
{
    constexpr int maxShift = 4;
    glm::dvec3 start(feet_.x, std::clamp<double>(feet_.y, around.height().min, around.height().max + 2), feet_.z);
    while (!around.isFree(start))
        start.y = std::floor(start.y) + 1;
    std::optional<glm::dvec3> floor = around.floorUnder(start);
    if (!floor)
        return false;
    // A trunk or a bush may stand there.
    for (int shift = 1; shift <= 2 * maxShift && !around.isFree(*floor); ++shift) {
        const int metres = (shift + 1) / 2;
        floor = around.floorUnder(start + glm::dvec3(shift % 2 == 0 ? metres : -metres, 0, metres)).value_or(*floor);
    }
    feet_ = around.isFree(*floor) ? *floor : start;
    climb_ = 0;
    return true;
}

void Walker::step(const Surroundings& around, glm::dvec3 velocity, double rising, double seconds)
{
    constexpr double swimmingSpeed = 2.2;
    constexpr double climbingSpeed = 2.35;
    constexpr double chestHeight = 1.1;
    const bool isSwimming = around.isInWater(feet_ + glm::dvec3(0, chestHeight, 0));
    const bool isAfloat = !isSwimming && !isOnGround_ && around.isInWater(feet_ + glm::dvec3(0, chestHeight - 0.2, 0));
    const bool isInWater = isSwimming || isAfloat;
    const glm::dvec3 move = velocity * (isInWater ? seconds / 2 : seconds);
    const auto progressOf = [&](glm::dvec3 place) { return glm::dot(place - feet_, move); };

    glm::dvec3 next = around.slide(feet_, move);
    const bool isBlocked = progressOf(next) < 0.99 * glm::dot(move, move);
    bool jumps = rising > 0 && isOnGround_;
    if (isBlocked && (isOnGround_ || isInWater)) {
        // A swimmer climbs out onto a bank, and a walker jumps onto one block unasked.
        const glm::dvec3 stepped = around.slideOver(feet_, move, isOnGround_ ? stepHeight : 2.4);
        if (progressOf(stepped) > progressOf(next) + skin * skin)
            next = stepped;
        else
            jumps = jumps ||
                    (isOnGround_ && progressOf(around.slideOver(feet_, move, 1.2)) > progressOf(next) + skin * skin);
    }
    feet_ = next;

    if (isInWater)
        climb_ = rising < 0 ? -swimmingSpeed : swimmingSpeed * static_cast<int>(isSwimming);
    else if (around.canClimb(feet_) && (isBlocked || rising > 0 || !isOnGround_))
        climb_ = isBlocked || rising > 0 ? climbingSpeed : -climbingSpeed;
    else
        climb_ = jumps ? jumpSpeed : std::max(climb_ - gravity * seconds, -maxFallSpeed);
    const double rise = around.clip(feet_, 1, climb_ * seconds);
    const bool isStopped = rise != climb_ * seconds;
    feet_.y += rise;
    isOnGround_ = isStopped && climb_ < 0;
    climb_ = isStopped ? 0 : climb_;
    isInMotion_ = !isOnGround_ && (climb_ != 0 || !isInWater);
}

} // namespace terrane
