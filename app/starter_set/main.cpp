// The build runs this to write the library's starter set: a folder of schematics for each kind of object.

#include "common/flora/species.hpp"
#include "formats/compression.hpp"
#include "formats/nbt_writer.hpp"

#include <glm/common.hpp>

#include <filesystem>
#include <format>
#include <ranges>

namespace terrane {
namespace {

using common::Sculpture;
using common::Species;

/// Returns a Sponge schematic of version 2.
std::string schematicOf(const Sculpture& object)
{
    constexpr int dataVersion = 3465; // Minecraft 1.20.1
    const std::vector<Sculpture::Run> runs = object.runs();
    glm::ivec3 low(0);
    glm::ivec3 high(0);
    for (const Sculpture::Run& run : runs) {
        low = glm::min(low, {run.x, run.low, run.z});
        high = glm::max(high, {run.x, run.high, run.z});
    }
    const glm::ivec3 size = high - low + 1;
    // An object has so few states that each index is one byte.
    std::string indices(static_cast<std::size_t>(size.x) * size.y * size.z, '\0');
    for (const Sculpture::Run& run : runs)
        for (int y = run.low; y <= run.high; ++y)
            indices[(y * size.z + run.z - low.z) * size.x + run.x - low.x] = static_cast<char>(run.state + 1);

    nbt::Writer out = nbt::Writer::root("Schematic");
    out.integer("Version", 2);
    out.integer("DataVersion", dataVersion);
    out.shortInteger("Width", size.x);
    out.shortInteger("Height", size.y);
    out.shortInteger("Length", size.z);
    out.integer("PaletteMax", static_cast<int>(object.states().size()) + 1);
    out.open("Palette");
    out.integer("minecraft:air", 0);
    for (const auto& [index, state] : object.states() | std::views::enumerate)
        out.integer("minecraft:" + state, static_cast<int>(index) + 1);
    out.close();
    out.array(nbt::Type::Bytes, "BlockData", indices.size());
    out.bytes += indices;
    out.close();
    return deflated(out.bytes, Wrapper::Gzip);
}

struct Kind {
    const char* name;
    Species species;
    /// These are the metres of its smallest and its largest object.
    double smallest, largest;
};

void writeStarterSet(const std::filesystem::path& library)
{
    constexpr auto kinds = std::to_array<Kind>({{"oak", Species::Oak, 7, 19},
                                                {"birch", Species::Birch, 8, 16},
                                                {"cherry", Species::Cherry, 6, 12},
                                                {"acacia", Species::Acacia, 7, 13},
                                                {"willow", Species::Willow, 7, 14},
                                                {"kapok", Species::Kapok, 12, 30},
                                                {"spruce", Species::Spruce, 8, 28},
                                                {"pine", Species::Pine, 12, 26},
                                                {"palm", Species::Palm, 6, 14},
                                                {"dead_tree", Species::DeadTree, 6, 13},
                                                {"bush", Species::Bush, 2.4, 4.5},
                                                {"boulder", Species::Boulder, 3, 9},
                                                {"fallen_log", Species::FallenLog, 4, 10}});
    constexpr int sizes = 5;
    for (std::uint64_t seed = 0; const Kind& kind : kinds) {
        std::filesystem::create_directories(library / kind.name);
        for (int size = 0; size < sizes; ++size)
            writeFile(
                library / kind.name / std::format("{}_{}.schem", kind.name, size + 1),
                schematicOf(sculpt(kind.species, glm::mix(kind.smallest, kind.largest, size / (sizes - 1.0)), ++seed)));
    }
}

} // namespace
} // namespace terrane

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the build, with its message.
int main(int count, char** arguments)
{
    if (count != 2)
        return 2;
    terrane::writeStarterSet(arguments[1]);
}
