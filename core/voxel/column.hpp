#pragma once

#include "voxel/cells.hpp"
#include "voxel/section.hpp"

namespace terrane {

using Tints = std::array<Colour, chunkArea>;

/// A full-height stack of sections. It is immutable: an edit makes a new column that shares untouched sections.
class Column {
public:
    /// Marks a pillar in which daylight passes right through the world.
    static constexpr std::int16_t noSkyFloor = -30000;

    Column(int firstChunk, std::vector<std::shared_ptr<const Section>> sections, const Tints& tints,
           std::vector<glm::vec3> entities = {}, std::shared_ptr<const Cells<Colour>> cellTints = nullptr);

    int firstChunk() const { return firstChunk_; }
    int lastChunk() const { return firstChunk_ + static_cast<int>(sections_.size()) - 1; }
    bool hasChunk(int chunkY) const { return chunkY >= firstChunk() && chunkY <= lastChunk(); }
    const std::shared_ptr<const Section>& sharedSection(int chunkY) const { return sections_[chunkY - firstChunk_]; }
    const Section& section(int chunkY) const { return hasChunk(chunkY) ? *sharedSection(chunkY) : Section::empty(); }
    const Tints& tints() const { return tints_; }
    /// These replace the pillars' tints where biomes vary with height. They may be null.
    const std::shared_ptr<const Cells<Colour>>& cellTints() const { return cellTints_; }
    Colour tintAt(int pillar, int y) const
    {
        const Colour own = cellTints_ ? cellTints_->at({pillar % chunkSide, y, pillar / chunkSide}) : 0;
        return own != 0 ? own : tints_[pillar];
    }
    /// Returns the entities' positions, with x and z relative to the column's corner.
    std::span<const glm::vec3> entities() const { return entities_; }

    /// Returns, for each pillar, the lowest y that daylight reaches undimmed.
    const std::array<std::int16_t, chunkArea>& skyFloors() const { return skyFloors_; }
    int lowestSkyFloor() const { return lowestSkyFloor_; }
    int highestSkyFloor() const { return highestSkyFloor_; }

private:
    int firstChunk_;
    std::vector<std::shared_ptr<const Section>> sections_;
    Tints tints_;
    std::shared_ptr<const Cells<Colour>> cellTints_;
    std::vector<glm::vec3> entities_;
    std::array<std::int16_t, chunkArea> skyFloors_{};
    int lowestSkyFloor_ = 0, highestSkyFloor_ = 0;
};

/// A column and the eight around it. All are loaded: light and meshes are never guessed from less.
struct Neighbourhood {
    std::array<std::shared_ptr<const Column>, 9> columns;

    static constexpr int indexOf(int dx, int dz) { return (dx + 1) + 3 * (dz + 1); }
    const Column& at(int dx, int dz) const { return *columns[indexOf(dx, dz)]; }
    const Column& centre() const { return at(0, 0); }

    /// Returns the six sections that share a face with a central one: west, down, north, east, up, south.
    std::array<const Section*, 6> touching(int chunkY) const
    {
        return {&at(-1, 0).section(chunkY), &centre().section(chunkY - 1), &at(0, -1).section(chunkY),
                &at(1, 0).section(chunkY),  &centre().section(chunkY + 1), &at(0, 1).section(chunkY)};
    }

    /// `find` gives the column at a position.
    static Neighbourhood around(ColumnPos position, const auto& find)
    {
        Neighbourhood result;
        for (int dz = -1; dz <= 1; ++dz)
            for (int dx = -1; dx <= 1; ++dx)
                result.columns[indexOf(dx, dz)] = find(ColumnPos{position.x + dx, position.z + dz});
        return result;
    }
};

} // namespace terrane
