#include "edit/paste.hpp"
#include "support/flat_world.hpp"
#include "support/operations.hpp"
#include "world/check.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Pairs an edit with a reference version that works one voxel at a time.
struct PairedEdit {
    Edit edit;
    std::function<void(const Grid<Block>& before, Grid<Block>& after)> applyReference;
    /// Whether the edit must be refused, and change nothing.
    std::function<bool(const Grid<Block>& before)> isRefused = [](const Grid<Block>&) { return false; };
};

class EditMaker {
public:
    explicit EditMaker(FlatWorld& fixture) : fixture_(fixture), bounds_(fixture.area.grownBy(-1)) {}

    static Block generatedAt(glm::ivec3 at)
    {
        static const std::array<Block, 4> layers{block("stone"), block("dirt"), block("grass_block"), Block()};
        return layers[std::ranges::count_if(std::array{60, 63, 64}, [&](int start) { return at.y >= start; })];
    }

    PairedEdit next()
    {
        const int kind = rng.between(0, 7);
        if (kind < 5)
            return shaped(kind == 0);
        return kind == 5 ? stacked() : pasted(kind == 6);
    }

    SeededRandom rng{12};

private:
    using Test = std::function<bool(const Grid<Block>&, glm::ivec3)>;

    struct PairedShape {
        Shape voxels;
        std::function<bool(glm::ivec3)> holds;
    };

    struct PairedMask {
        Mask limit;
        Test passes;
    };

    PairedShape shape()
    {
        const int radius = rng.between(0, 18);
        const glm::ivec3 centre = rng.within(bounds_.grownBy(-radius));
        const Box box = rng.boxWithin(bounds_, 50);
        const auto within = [=](glm::ivec3 at, int yWeight) {
            at -= centre;
            return at.x * at.x + yWeight * at.y * at.y + at.z * at.z <= radius * radius;
        };
        switch (rng.between(0, 3)) {
        case 0: return {Shape::sphere(centre, radius), [=](glm::ivec3 at) { return within(at, 1); }};
        case 1:
            return {Shape::cylinder({centre.x, box.min.y, centre.z}, radius, box.max.y),
                    [=](glm::ivec3 at) { return within(at, 0); }};
        case 2:
            return {Shape::box(box).without(Shape::box(box.grownBy(-2))),
                    [=](glm::ivec3 at) { return !box.grownBy(-2).contains(at); }};
        default: return {Shape::box(box), [](glm::ivec3) { return true; }};
        }
    }

    PairedMask mask()
    {
        switch (rng.between(0, 6)) {
        case 0: return {{.onlyAir = true}, [](const Grid<Block>& world, glm::ivec3 at) { return world[at].isAir(); }};
        case 1:
            return {{.blocks = valueOrThrow(BlockFilter::parse("Dirt, oak_log"))},
                    [](const Grid<Block>& world, glm::ivec3 at) {
                        return world[at].name() == "minecraft:dirt" || world[at].name() == "minecraft:oak_log";
                    }};
        case 2:
            return {{.onlySurface = true}, [](const Grid<Block>& world, glm::ivec3 at) {
                        const auto isOpen = [&](glm::ivec3 step) {
                            return world[at + step].isAir() || world[at - step].isAir();
                        };
                        return !world[at].isAir() && (isOpen({1, 0, 0}) || isOpen({0, 1, 0}) || isOpen({0, 0, 1}));
                    }};
        case 4: {
            const int ceiling = rng.between(bounds_.min.y, bounds_.max.y);
            return {{.ceiling = ceiling}, [=](const Grid<Block>&, glm::ivec3 at) { return at.y <= ceiling; }};
        }
        case 3: {
            const Box box = rng.boxWithin(bounds_, 70);
            return {{.within = box}, [=](const Grid<Block>&, glm::ivec3 at) { return box.contains(at); }};
        }
        default: return {{}, [](const Grid<Block>&, glm::ivec3) { return true; }};
        }
    }

    PairedEdit shaped(bool restores)
    {
        const auto [voxels, holds] = shape();
        const auto [limit, passes] = mask();
        const Block written = block(rng.pick(std::array{"air", "bricks", "oak_log[axis=x]", "#102030"}));
        return {restores ? restoreShape(voxels, limit) : fillShape("Fill", voxels, Mix(written), limit),
                [=](const Grid<Block>& before, Grid<Block>& after) {
                    forEachIn(voxels.bounds(), [&](glm::ivec3 at) {
                        if (holds(at) && passes(before, at))
                            after[at] = restores ? generatedAt(at) : written;
                    });
                }};
    }

    PairedEdit pasted(bool moves)
    {
        const Box source = rng.boxWithin(bounds_, 36);
        const auto clip = fixture_.copy(source);
        Placement placement{{}, {rng.between(0, 3), rng.between(0, 1) == 1}, rng.between(0, 1) == 1};
        placement.corner = rng.within({bounds_.min, bounds_.max - placement.boxOf(*clip).max});
        const auto [limit, passes] = mask();
        if (moves)
            return moved(source, placement, {limit, passes});
        return {pasteClip(clip, placement, limit), [=](const Grid<Block>& before, Grid<Block>& after) {
                    forEachIn(source, [&](glm::ivec3 from) {
                        const glm::ivec3 to =
                            placement.corner + turned(from - source.min, source.size(), placement.orientation);
                        if (passes(before, to) && (placement.withAir || !before[from].isAir()))
                            after[to] = placement.orientation.apply(before[from]);
                    });
                }};
    }

    /// A move loses no block: each that the mask picks arrives, or the move is refused.
    static PairedEdit moved(const Box& source, const Placement& placement, const PairedMask& mask)
    {
        const auto isPicked = [=](const Grid<Block>& world, glm::ivec3 at) {
            return source.contains(at) && (mask.limit.onlyAir || mask.passes(world, at));
        };
        const auto forEachPicked = [=](const Grid<Block>& world, const auto& visit) {
            forEachIn(source, [&](glm::ivec3 from) {
                if (isPicked(world, from))
                    visit(from, placement.corner + turned(from - source.min, source.size(), placement.orientation));
            });
        };
        const auto isHidden = [=](glm::ivec3 at) { return at.y > mask.limit.ceiling.value_or(at.y); };
        const auto applyReference = [=](const Grid<Block>& before, Grid<Block>& after) {
            forEachPicked(before, [&](glm::ivec3 from, glm::ivec3) { after[from] = Block(); });
            forEachPicked(before, [&](glm::ivec3 from, glm::ivec3 to) {
                if (!before[from].isAir() || (placement.withAir && !mask.limit.onlyAir && !isHidden(to)))
                    after[to] = placement.orientation.apply(before[from]);
            });
        };
        const auto isRefused = [=](const Grid<Block>& before) {
            bool picksBlock = false;
            bool isBlocked = false;
            forEachPicked(before, [&](glm::ivec3 from, glm::ivec3 to) {
                if (before[from].isAir())
                    return;
                picksBlock = true;
                isBlocked =
                    isBlocked || isHidden(to) || (mask.limit.onlyAir && !before[to].isAir() && !isPicked(before, to));
            });
            return isBlocked || (!picksBlock && (mask.limit.blocks || mask.limit.onlySurface));
        };
        return {moveBox(source, placement, mask.limit), applyReference, isRefused};
    }

    static glm::ivec3 turned(glm::ivec3 at, glm::ivec3 size, Orientation orientation)
    {
        if (orientation.mirrored)
            at.x = size.x - 1 - at.x;
        for (int turn = 0; turn < orientation.turns; ++turn) {
            at = {size.z - 1 - at.z, at.y, at.x};
            std::swap(size.x, size.z);
        }
        return at;
    }

    PairedEdit stacked()
    {
        const Box source = rng.boxWithin(bounds_.grownBy(-14), 6);
        glm::ivec3 direction{};
        direction[rng.between(0, 2)] = rng.pick(std::array{-1, 1});
        return {stackBox(source, direction, 2, true), [=](const Grid<Block>& before, Grid<Block>& after) {
                    for (const int copy : {1, 2})
                        forEachIn(source,
                                  [&](glm::ivec3 at) { after[at + direction * source.size() * copy] = before[at]; });
                }};
    }

    FlatWorld& fixture_;
    Box bounds_;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(random_edits_suite, FlatWorld)

BOOST_AUTO_TEST_CASE(operations_undo_redo_and_reopening_match_a_plain_array)
{
    EditMaker maker(*this);
    const std::uint64_t original = count(area).digest;
    std::map<std::int64_t, Grid<Block>> history{{0, Grid<Block>(area)}};
    forEachIn(area, [&](glm::ivec3 at) { history.at(0)[at] = EditMaker::generatedAt(at); });
    const auto now = [&] { return world().state().history.current; };
    for (int turn = 0; turn < 180; ++turn) {
        const int choice = maker.rng.between(0, 19);
        const Grid<Block> before = history.at(now());
        Grid<Block> expected = before;
        if (choice < 16) {
            const PairedEdit pair = maker.next();
            BOOST_TEST_REQUIRE(tryEdit(pair.edit).has_value() != pair.isRefused(before), "at turn " << turn);
            if (!pair.isRefused(before))
                pair.applyReference(before, expected);
        } else if (choice < 18) {
            valueOrThrow(world().travelTo(now() + maker.rng.between(-3, 3)));
            expected = history.at(now());
        } else if (choice == 18) {
            valueOrThrow(addLayer(world(), std::to_string(turn)));
        } else {
            opened.reset();
        }
        BOOST_TEST_REQUIRE(differencesFrom(expected) == 0, "wrong after turn " << turn);
        history.insert_or_assign(now(), expected);
    }
    BOOST_TEST(now() > 70);
    BOOST_TEST(checkWorld(folder).empty());
    valueOrThrow(world().travelTo(0));
    BOOST_TEST(count(area).digest == original);
}

BOOST_AUTO_TEST_SUITE_END()
