#include "base/system.hpp"
#include "base/text.hpp"
#include "export/writers.hpp"
#include "formats/compression.hpp"
#include "formats/states.hpp"

#include <chrono>

namespace terrane {
namespace {

/// `preset` names the biomes, unless they are the End's.
void writeNoiseGenerator(nbt::Writer& out, std::string_view settings, std::string_view preset)
{
    out.text("type", "minecraft:noise");
    out.text("settings", settings);
    out.open("biome_source");
    out.text("type", preset.empty() ? "minecraft:the_end" : "minecraft:multi_noise");
    if (!preset.empty())
        out.text("preset", preset);
    out.close();
}

void writeFlatGenerator(nbt::Writer& out, const ExportJob& job)
{
    const bool isOcean = job.request.outside == ExportRequest::Outside::Ocean;
    std::vector<std::pair<std::string_view, int>> layers{{"minecraft:air", 1}};
    if (isOcean) {
        const Settings& settings = job.generator.recipe().settings;
        const auto named = settings.find("sea_level");
        const int seaLevel = named == settings.end() ? 62 : parseNumber<int>(toText(named->second)).value_or(62);
        const int thickness = std::clamp(seaLevel, -56, 319) + 65;
        const int depth = std::min(24, thickness - 5);
        layers = {{"minecraft:bedrock", 1},
                  {"minecraft:stone", thickness - depth - 4},
                  {"minecraft:sand", 3},
                  {"minecraft:water", depth}};
    }
    out.text("type", "minecraft:flat");
    out.open("settings");
    out.text("biome", isOcean ? "minecraft:ocean" : "minecraft:the_void");
    out.byte("features", 0);
    out.byte("lakes", 0);
    out.texts("structure_overrides", {});
    out.list("layers", nbt::Type::Compound, layers.size());
    for (const auto& [block, height] : layers) {
        out.text("block", block);
        out.integer("height", height);
        out.close();
    }
    out.close();
}

void writeGenerationSettings(nbt::Writer& out, const ExportJob& job)
{
    const bool isVanilla = job.request.outside == ExportRequest::Outside::Vanilla;
    out.open("WorldGenSettings");
    out.longInteger("seed", job.generator.recipe().seed);
    out.byte("generate_features", 1);
    out.byte("bonus_chest", 0);
    out.open("dimensions");
    for (const std::string_view dimension : {"minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"}) {
        out.open(dimension);
        out.text("type", dimension);
        out.open("generator");
        if (dimension.ends_with("nether"))
            writeNoiseGenerator(out, "minecraft:nether", "minecraft:nether");
        else if (dimension.ends_with("end"))
            writeNoiseGenerator(out, "minecraft:end", "");
        else if (isVanilla)
            writeNoiseGenerator(out, dimension, dimension);
        else
            writeFlatGenerator(out, job);
        out.close();
        out.close();
    }
    out.close();
    out.close();
}

/// The world's own if it lies in the box, and otherwise the box's middle. It stands on any edits.
glm::ivec3 spawnWithin(const ExportJob& job)
{
    glm::ivec3 voxel = orAbort(job.generator.spawn(orAbort(job.reader.state()).landmarks.spawn)).voxel;
    if (!job.box.contains(glm::ivec3(voxel.x, job.box.min.y, voxel.z)))
        voxel = job.box.min + job.box.size() / 2;
    const Slice slice = job.slice(columnOf(voxel));
    for (int y = job.box.max.y; y >= job.box.min.y; --y)
        if (const BlockLook look = job.generator.looks().of(
                slice.at(chunkOf(y))->blocks.at({withinChunk(voxel.x), withinChunk(y), withinChunk(voxel.z)}));
            look.hasBulk() && !look.vegetation)
            return {voxel.x, y + 1, voxel.z};
    return glm::clamp(voxel, job.box.min, job.box.max);
}

} // namespace

void writeLevelDat(const ExportJob& job)
{
    constexpr int anvil = 19133;
    constexpr int creative = 1;
    nbt::Writer out = nbt::Writer::root();
    out.open("Data");
    out.integer("version", anvil);
    out.integer("DataVersion", dataVersions::current);
    out.open("Version");
    out.integer("Id", dataVersions::current);
    out.text("Name", "1.21");
    out.text("Series", "main");
    out.byte("Snapshot", 0);
    out.close();
    out.text("LevelName", fullPath(job.request.target).filename().string());
    out.integer("GameType", creative);
    for (const auto& [name, value] :
         {std::pair("allowCommands", 1), {"Difficulty", 2}, {"hardcore", 0}, {"initialized", 1}})
        out.byte(name, value);
    const glm::ivec3 spawn = spawnWithin(job);
    out.integer("SpawnX", spawn.x);
    out.integer("SpawnY", spawn.y);
    out.integer("SpawnZ", spawn.z);
    out.longInteger("Time", 0);
    out.longInteger("DayTime", 3000);
    out.longInteger("LastPlayed", orAbort(job.reader.modified()).time_since_epoch().count());
    if (job.request.hasBorder) {
        const int side = std::max(job.box.size().x, job.box.size().z);
        out.number("BorderCenterX", job.box.centre().x);
        out.number("BorderCenterZ", job.box.centre().z);
        out.number("BorderSize", side);
        out.number("BorderSizeLerpTarget", side);
    }
    out.open("DataPacks");
    out.texts("Enabled", std::array{std::string_view("vanilla")});
    out.texts("Disabled", {});
    out.close();
    writeGenerationSettings(out, job);
    out.close();
    out.close();
    writeFile(job.file / "level.dat", deflated(out.bytes, Wrapper::Gzip));
}

} // namespace terrane
