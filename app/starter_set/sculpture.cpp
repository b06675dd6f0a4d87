#include "sculpture.hpp"

#include "formats/compression.hpp"
#include "formats/nbt_writer.hpp"

#include <numbers>
#include <ranges>

namespace terrane {

glm::dvec3 Sculpture::heading(double turns)
{
    return {std::cos(2 * std::numbers::pi * turns), 0, std::sin(2 * std::numbers::pi * turns)};
}

void Sculpture::set(glm::dvec3 place, const std::string& state)
{
    if (const glm::ivec3 voxel(glm::round(place)); voxel.y >= 0)
        blocks_[{voxel.x, voxel.y, voxel.z}] = state;
}

void Sculpture::limb(glm::dvec3 from, glm::dvec3 to, const std::string& wood)
{
    const glm::dvec3 run = glm::abs(to - from);
    const char across = run.x > run.z ? 'x' : 'z';
    const std::string state = wood + "_wood[axis=" + (run.y >= std::max(run.x, run.z) ? 'y' : across) + ']';
    const int steps = 1 + static_cast<int>(3 * glm::length(run));
    glm::dvec3 at = glm::round(from);
    for (int step = 0; step <= steps; ++step)
        for (const int axis : {1, 0, 2}) {
            at[axis] = std::round(glm::mix(from, to, 1.0 * step / steps)[axis]);
            set(at, state);
        }
}

void Sculpture::lump(glm::dvec3 centre, glm::dvec3 radii, const std::string& state, double raggedness)
{
    const glm::ivec3 low(glm::floor(centre - radii));
    const glm::ivec3 high(glm::ceil(centre + radii));
    for (int x = low.x; x <= high.x; ++x)
        for (int y = std::max(low.y, 0); y <= high.y; ++y)
            for (int z = low.z; z <= high.z; ++z)
                if (glm::length((glm::dvec3(x, y, z) - centre) / radii) < between(1 - raggedness, 1.05))
                    blocks_.try_emplace({x, y, z}, state);
}

void Sculpture::dress(const std::string& state, double share)
{
    for (const Place& place : std::vector(std::from_range, blocks_ | std::views::keys))
        if (between(0, 1) < share)
            blocks_.try_emplace({place[0], place[1] + 1, place[2]}, state);
}

void Sculpture::speckle(const std::string& state, double share)
{
    for (std::string& block : blocks_ | std::views::values)
        if (between(0, 1) < share)
            block = state;
}

std::string Sculpture::schematic() const
{
    constexpr int dataVersion = 3465; // Minecraft 1.20.1
    glm::ivec3 low(0);
    glm::ivec3 high(0);
    for (const auto& [x, y, z] : blocks_ | std::views::keys) {
        low = glm::min(low, {x, y, z});
        high = glm::max(high, {x, y, z});
    }
    const glm::ivec3 size = high - low + 1;
    // An object has so few states that each index is one byte.
    std::map<std::string, int> palette{{"air", 0}};
    std::string indices(static_cast<std::size_t>(size.x) * size.y * size.z, '\0');
    for (const auto& [place, state] : blocks_)
        indices[(place[1] * size.z + place[2] - low.z) * size.x + place[0] - low.x] =
            static_cast<char>(palette.try_emplace(state, palette.size()).first->second);

    nbt::Writer out = nbt::Writer::root("Schematic");
    out.integer("Version", 2);
    out.integer("DataVersion", dataVersion);
    out.shortInteger("Width", size.x);
    out.shortInteger("Height", size.y);
    out.shortInteger("Length", size.z);
    out.integer("PaletteMax", static_cast<int>(palette.size()));
    out.open("Palette");
    for (const auto& [state, index] : palette)
        out.integer("minecraft:" + state, index);
    out.close();
    out.array(nbt::Type::Bytes, "BlockData", indices.size());
    out.bytes += indices;
    out.close();
    return deflated(out.bytes, Wrapper::Gzip);
}

} // namespace terrane
