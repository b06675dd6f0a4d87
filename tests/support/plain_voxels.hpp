#pragma once

// Stores and lights voxels in the slow, obvious way, as a reference for the optimised code.

#include "support/checks.hpp"

#include <deque>

namespace terrane::testing {

template <class Value>
class Grid {
public:
    explicit Grid(const Box& bounds) : bounds_(bounds), values_(static_cast<std::size_t>(bounds.volume())) {}

    const Box& bounds() const { return bounds_; }
    bool holds(glm::ivec3 at) const
    {
        return at.x >= bounds_.min.x && at.x <= bounds_.max.x && at.y >= bounds_.min.y && at.y <= bounds_.max.y &&
               at.z >= bounds_.min.z && at.z <= bounds_.max.z;
    }
    Value& operator[](glm::ivec3 at) { return values_[indexOf(at)]; }
    const Value& operator[](glm::ivec3 at) const { return values_[indexOf(at)]; }

private:
    std::size_t indexOf(glm::ivec3 at) const
    {
        return (at.y - bounds_.min.y) + size_.y * ((at.x - bounds_.min.x) + size_.x * (at.z - bounds_.min.z));
    }

    Box bounds_;
    glm::ivec3 size_ = bounds_.size();
    std::vector<Value> values_;
};

/// Holds three by three columns around the origin, from y = 0 to 95, with air above and below.
class PlainVoxels {
public:
    /// Makes random boxes and specks of every form, with lamps of several strengths.
    explicit PlainVoxels(std::uint32_t seed)
    {
        declared_.declare(block("test:candle"), {.colour = 0xffcc00, .form = Form::Plant, .emission = 7});
        declared_.declare(block("test:ember"), {.colour = 0xff4400, .emission = 3});
        std::vector<Block> kinds;
        for (const char* state : {"air", "air", "air", "stone", "stone", "dirt", "grass_block", "oak_leaves",
                                  "birch_leaves", "water", "glass", "red_stained_glass", "poppy"})
            kinds.push_back(block(state));
        if (seed % 2 == 0)
            kinds.append_range(std::array{block("glowstone"), block("test:candle"), block("test:ember")});
        for (const Block kind : kinds)
            looks_[kind] = declared_.of(kind);

        const Box solidBounds{{-32, 0, -32}, {63, 95, 63}};
        SeededRandom rng(seed);
        const auto fill = [&](const Box& box, Block kind) {
            forEachIn(box, [&](glm::ivec3 at) { blocks_[at] = kind; });
        };
        fill({solidBounds.min, {63, rng.between(5, 70), 63}}, block("stone"));
        for (int box = 0; box < 120; ++box)
            fill(rng.boxWithin(solidBounds, box < 25 ? 45 : 9), rng.pick(kinds));
        const Box speckled = rng.boxWithin({{-4, 0, -4}, {36, 95, 36}}, 30);
        for (int speck = 0; speck < 3000; ++speck)
            blocks_[rng.within(speckled)] = rng.pick(kinds);
        light();
    }

    Block at(glm::ivec3 voxel) const { return blocks_[voxel]; }
    const BlockLook& lookAt(glm::ivec3 voxel) const { return looks_.at(blocks_[voxel]); }
    bool opaque(glm::ivec3 voxel) const { return lookAt(voxel).form == Form::Opaque; }
    int sky(glm::ivec3 voxel) const { return opaque(voxel) ? 0 : sky_[voxel]; }
    int lamp(glm::ivec3 voxel) const { return opaque(voxel) ? 0 : lamp_[voxel]; }
    static Colour tint(int x, int z) { return 0x408020 + static_cast<Colour>((x + 64) / 11 * 16 + (z + 64) / 7); }

    Neighbourhood neighbourhood() const
    {
        return Neighbourhood::around({0, 0}, [&](ColumnPos column) {
            return columnFrom(column, 0, 3, [&](glm::ivec3 voxel) { return at(voxel); }, declared_, tint);
        });
    }

private:
    void light()
    {
        const Box& bounds = blocks_.bounds();
        forEachIn({bounds.min, {bounds.max.x, bounds.min.y, bounds.max.z}}, [&](glm::ivec3 voxel) {
            for (voxel.y = bounds.max.y; voxel.y >= bounds.min.y; --voxel.y) {
                if (const Form form = lookAt(voxel).form;
                    form == Form::Opaque || form == Form::Cutout || form == Form::Water)
                    break;
                sky_[voxel] = 15;
            }
        });
        forEachIn(bounds, [&](glm::ivec3 voxel) { lamp_[voxel] = lookAt(voxel).emission; });
        flood(sky_);
        flood(lamp_);
    }

    void flood(Grid<std::uint8_t>& levels) const
    {
        std::deque<glm::ivec3> queue;
        forEachIn(levels.bounds(), [&](glm::ivec3 voxel) {
            if (levels[voxel] > 0)
                queue.push_back(voxel);
        });
        for (; !queue.empty(); queue.pop_front())
            for (int side = 0; side < 6; ++side) {
                glm::ivec3 next = queue.front();
                next[side % 3] += side < 3 ? -1 : 1;
                if (levels.holds(next) && levels[next] + 1 < levels[queue.front()] && !opaque(next)) {
                    levels[next] = levels[queue.front()] - 1;
                    queue.push_back(next);
                }
            }
    }

    BlockLooks declared_;
    std::map<Block, BlockLook> looks_;
    Grid<Block> blocks_{{{-32, -16, -32}, {63, 111, 63}}};
    Grid<std::uint8_t> sky_{blocks_.bounds()}, lamp_{blocks_.bounds()};
};

} // namespace terrane::testing
