#include "base/text.hpp"
#include "export/writers.hpp"
#include "formats/compression.hpp"
#include "formats/states.hpp"
#include "upgrade/conversion.hpp"

#include <chrono>
#include <ranges>

namespace terrane {
namespace {

/// `preset` names the biome source, and is empty for the End.
void writeNoiseGenerator(nbt::Writer& out, const ExportJob& job, std::string_view settings, std::string_view preset)
{
    const bool repeatsSeed = job.release.dataVersion < dataVersions::java119;
    out.text("type", "minecraft:noise");
    out.text("settings", settings);
    if (repeatsSeed)
        out.longInteger("seed", job.generator.recipe().seed);
    out.open("biome_source");
    out.text("type", preset.empty() ? "minecraft:the_end" : "minecraft:multi_noise");
    if (!preset.empty())
        out.text("preset", preset);
    else if (repeatsSeed)
        out.longInteger("seed", job.generator.recipe().seed);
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
        const HeightRange height = SaveDimension::of(job.generator).height;
        const int thickness = std::clamp(seaLevel, height.min + 8, height.max) + 1 - height.min;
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

void writeDimension(nbt::Writer& out, const ExportJob& job, std::string_view dimension, const nbt::Value& preset)
{
    const bool isFlat =
        dimension == SaveDimension::of(job.generator).id &&
        job.request.outside.value_or(ExportRequest::Outside::Vanilla) != ExportRequest::Outside::Vanilla;
    out.open(dimension);
    const std::string fields = preset.isCompound() ? preset.payload() : "";
    if (preset.isCompound())
        out.copyMembers({nbt::Type::Compound, fields}, {isFlat ? "generator" : ""});
    else
        out.text("type", dimension);
    if (isFlat || !preset.isCompound()) {
        out.open("generator");
        if (isFlat)
            writeFlatGenerator(out, job);
        else if (dimension.ends_with("nether"))
            writeNoiseGenerator(out, job, "minecraft:nether", "minecraft:nether");
        else if (dimension.ends_with("end"))
            writeNoiseGenerator(out, job, "minecraft:end", "");
        else
            writeNoiseGenerator(out, job, dimension, dimension);
        out.close();
    }
    out.close();
}

void writeGenerationSettings(nbt::Writer& out, const ExportJob& job, const SavePacks& packs)
{
    out.longInteger("seed", job.generator.recipe().seed);
    out.byte(job.release.dataVersion < dataVersions::java261 ? "generate_features" : "generate_structures", 1);
    out.byte("bonus_chest", 0);
    std::map<std::string, nbt::Value> dimensions{
        {"minecraft:overworld", {}}, {"minecraft:the_nether", {}}, {"minecraft:the_end", {}}};
    for (const auto& [id, preset] : packs.presetDimensions().members())
        dimensions[withNamespace(id)] = preset;
    out.open("dimensions");
    for (const auto& [id, preset] : dimensions)
        writeDimension(out, job, id, preset);
    out.close();
}

/// Writes one of the files in a `data` folder. `writeMembers` adds what it holds.
void writeSavedData(const ExportJob& job, const std::filesystem::path& file, const auto& writeMembers)
{
    nbt::Writer out = nbt::Writer::root();
    out.open("data");
    writeMembers(out, job);
    out.close();
    out.integer("DataVersion", job.release.dataVersion);
    out.close();
    std::filesystem::create_directories((job.file / file).parent_path());
    writeFile(job.file / file, deflated(out.bytes, Wrapper::Gzip));
}

void writeBorder(nbt::Writer& out, const ExportJob& job)
{
    const int version = job.release.dataVersion;
    const bool isOld = version < dataVersions::java1219;
    const int side = std::max(job.box.size().x, job.box.size().z);
    out.number(isOld ? "BorderCenterX" : "center_x", job.box.centre().x);
    out.number(isOld ? "BorderCenterZ" : "center_z", job.box.centre().z);
    out.number(isOld ? "BorderSize" : "size", side);
    out.number(isOld ? "BorderSizeLerpTarget" : "lerp_target", side);
    if (isOld)
        return;
    out.longInteger("lerp_time", 0);
    out.number("damage_per_block", 0.2);
    out.number("safe_zone", 5);
    out.integer("warning_blocks", 5);
    out.integer("warning_time", version < dataVersions::java12111 ? 15 : 300); // in seconds, and then in ticks
}

void writeSpawn(nbt::Writer& out, glm::ivec3 spawn, int dataVersion)
{
    if (dataVersion < dataVersions::java1219) {
        for (int axis = 0; axis < 3; ++axis)
            out.integer(std::format("Spawn{}", "XYZ"[axis]), spawn[axis]);
        return;
    }
    out.open("spawn");
    out.integers("pos", {spawn.x, spawn.y, spawn.z});
    out.text("dimension", "minecraft:overworld");
    for (const char* angle : {"yaw", "pitch"}) {
        out.head(nbt::Type::Float, angle);
        append(out.bytes, std::uint32_t{0});
    }
    out.close();
}

/// Players begin in the Overworld. If the land is elsewhere, the game is left to find them a place.
void writeStart(nbt::Writer& out, ExportJob& job)
{
    const std::string dimension = SaveDimension::of(job.generator).id;
    const bool isOverworld = dimension == SaveDimension().id;
    const glm::ivec3 spawn = job.spawn().voxel;
    out.byte("initialized", isOverworld ? 1 : 0);
    writeSpawn(out, spawn, job.release.dataVersion);
    if (!isOverworld)
        job.warn(std::format("players begin in the Overworld, and the land is in {}", dimension), {}, {},
                 std::format("/execute in {} run tp @s {} {} {} goes there", dimension, spawn.x, spawn.y, spawn.z));
}

void writeDifficulty(nbt::Writer& out, int dataVersion)
{
    constexpr int normal = 2;
    if (dataVersion < dataVersions::java261) {
        out.byte("Difficulty", normal);
        out.byte("hardcore", 0);
        return;
    }
    out.open("difficulty_settings");
    out.text("difficulty", "normal");
    out.byte("hardcore", 0);
    out.byte("locked", 0);
    out.close();
}

} // namespace

void writeLevelDat(ExportJob& job, const SavePacks& packs)
{
    constexpr int anvil = 19133;
    const int version = job.release.dataVersion;
    const auto mode = job.request.gameMode.value_or(ExportRequest::GameMode::Creative);
    nbt::Writer out = nbt::Writer::root();
    out.open("Data");
    out.integer("version", anvil);
    out.integer("DataVersion", version);
    out.open("Version");
    out.integer("Id", version);
    out.text("Name", job.release.name);
    out.text("Series", "main");
    out.byte("Snapshot", 0);
    out.close();
    out.text("LevelName", job.name());
    out.integer("GameType", std::to_underlying(mode));
    out.byte("allowCommands",
             mode == ExportRequest::GameMode::Creative || mode == ExportRequest::GameMode::Spectator ? 1 : 0);
    writeDifficulty(out, version);
    writeStart(out, job);
    out.longInteger("Time", 0);
    out.longInteger("LastPlayed", valueOrThrow(job.reader.modified()).time_since_epoch().count());
    out.open("DataPacks");
    packs.writeLists(out);
    out.close();

    const std::filesystem::path data = version < dataVersions::java261 ? "data" : "data/minecraft";
    if (job.request.hasBorder && version < dataVersions::java1219)
        writeBorder(out, job);
    else if (job.request.hasBorder)
        writeSavedData(job, SaveDimension::of(job.generator).folderIn(job.release) / data / "world_border.dat",
                       writeBorder);
    if (version < dataVersions::java261) {
        out.longInteger("DayTime", 3000);
        out.open("WorldGenSettings");
        writeGenerationSettings(out, job, packs);
        out.close();
    } else {
        writeSavedData(job, data / "world_gen_settings.dat", std::bind_back(writeGenerationSettings, std::cref(packs)));
    }
    // Without a chosen release, the save may well be opened in the latest.
    if (job.request.outside.value_or(ExportRequest::Outside::Vanilla) != ExportRequest::Outside::Vanilla &&
        !packs.definesDimension() && (!job.request.release || version >= dataVersions::java1212))
        job.warn("with a void or an ocean outside, Minecraft from 1.21.2 on has its sea level at -63, so snow falls "
                 "lower and few fish spawn",
                 {}, {}, "choose vanilla outside to avoid that");
    out.close();
    out.close();
    writeFile(job.file / "level.dat", deflated(out.bytes, Wrapper::Gzip));
}

} // namespace terrane
