#include "fuzz/targets.hpp"

#include "formats/anvil_chunk.hpp"
#include "formats/compression.hpp"
#include "formats/region_file.hpp"
#include "formats/snbt.hpp"
#include "formats/states.hpp"
#include "fuzz/file_targets.hpp"
#include "import/readers.hpp"
#include "landscape/masks/mask_parser.hpp"
#include "lodcache/archive_codec.hpp"
#include "lodcache/payload.hpp"
#include "luanti/node_map.hpp"
#include "system/program.hpp"
#include "upgrade/block_entities.hpp"
#include "upgrade/entities.hpp"
#include "voxel/block_look.hpp"
#include "voxel/mix.hpp"
#include "world/chunk_codec.hpp"

#include <random>
#include <zstd.h>

namespace terrane::testing {
namespace {

namespace fs = std::filesystem;
using Seeds = std::vector<std::string>;
using namespace std::string_literals;

constexpr std::string_view recordName = "a-0/lod_1_1_0_0_3.dat";
/// The part of an input that follows this marker is deflated before parsing.
constexpr std::string_view deflateMarker = "ZLIB";

void requireThat(bool holds, const char* invariant)
{
    if (!holds)
        throw std::logic_error(invariant);
}

std::vector<fs::path> samplesEndingIn(std::string_view extension)
{
    std::vector<fs::path> found;
    if (const std::string folder = environmentVariable("TERRANE_SAMPLES"); !folder.empty())
        for (const fs::path& file : fs::recursive_directory_iterator(folder))
            if (file.extension() == extension)
                found.push_back(file);
    return found;
}

Seeds unpackedSamples(std::string_view extension)
{
    Seeds seeds;
    for (const fs::path& file : samplesEndingIn(extension))
        seeds.push_back(attempt([&] { return gunzipped(readWhole(file)); }).value_or(""));
    return seeds;
}

void parseRecord(std::string_view bytes)
{
    for (const std::string& record : {std::string(bytes), lodcache::wrap(recordName, bytes)})
        if (const auto decoded = lodcache::decodeAs<lodcache::Payload>(recordName, record))
            requireThat(decoded->source.valid(), "a record that decodes is valid");
}

Seeds recordSeeds()
{
    const sdk::LodSource source{std::vector<std::int16_t>(TERRANE_LOD_CELLS),
                                std::vector<std::uint32_t>(TERRANE_LOD_CELLS),
                                std::vector<std::uint16_t>(TERRANE_LOD_CELLS),
                                {TerraneLodProfile{}},
                                {{0, -3, 0}},
                                "minecraft:stone\n"};
    const std::string record = lodcache::encodeAs<lodcache::Payload>(recordName, source);
    return {record, lodcache::unwrap(recordName, record).value_or("")};
}

void parseStoredChunk(std::string_view bytes)
{
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), -5));
    for (const std::string_view stored : {bytes, std::string_view(packed)})
        if (const Result<Patch> patch = decodePatch(std::as_bytes(std::span(stored)))) {
            const std::vector<std::byte> again = encodePatch(*patch);
            requireThat(decodePatch(again).transform(encodePatch) == again, "a stored chunk survives a round trip");
        }
}

Seeds storedChunkSeeds()
{
    const std::string version = "\0\0\0\0\0"s;
    const std::string attachment = std::string(12, '\0') + "\1\0\0\0"s + std::string(25, '\0');
    return {"minecraft:stone\n" + version + attachment,
            "\nminecraft:air\ncolor:#ff9900\n" + version + std::string(4096, 5) + std::string(4096, 2)};
}

void parseNbt(std::string_view bytes)
{
    std::vector pending{nbt::Tag::checkedRootOf(bytes)};
    nbt::Writer copy;
    copy.copyMembers(pending.front());
    while (!pending.empty()) {
        const nbt::Tag tag = pending.back();
        pending.pop_back();
        std::ignore = std::tuple(tag.size(), tag.integer(), tag.number(), tag.triple(), nbt::toUtf8(tag.body()));
        tag.forEachMember([&](std::string_view, nbt::Tag member) { pending.push_back(member); });
        tag.forEachItem([&](nbt::Tag item) { pending.push_back(item); });
    }
}

/// Takes NBT as text, whose mutations stay well formed far more often than those of its bytes.
void convertNbtText(std::string_view text)
{
    const nbt::Value parsed = nbt::parseText(text);
    if (!parsed.isCompound())
        return;
    constexpr std::array versions{dataVersions::java112, dataVersions::java118, dataVersions::current,
                                  dataVersions::java261};
    for (const int from : versions)
        for (const int to : versions)
            for (const auto convert : {convertEntity, convertBlockEntity}) {
                nbt::Value value = parsed;
                Conversion conversion{from, to};
                convert(value, conversion);
                const std::string file = value.file();
                requireThat(attempt([&] { return nbt::Tag::checkedRootOf(file); }).has_value(),
                            "what was converted is NBT");
            }
}

Seeds nbtTextSeeds()
{
    return {
        R"({id:"minecraft:sign",Text1:'{"text":"a","extra":["b",{"text":"c","bold":true}]}',Color:"red"})",
        R"({id:"minecraft:sign",front_text:{messages:["a",{text:"b"},"",""],has_glowing_text:1b}})",
        R"({id:"chest",Items:[{Slot:0b,id:"wool",Damage:3s,Count:2b,tag:{ench:[{id:16s,lvl:5s}],display:{Name:"x",
                Lore:["y"],color:5},BlockEntityTag:{Items:[{id:"stone",Count:1b}]},pages:["p"],title:"t"}}]})",
        R"({id:"chest",Items:[{Slot:0b,id:"bow",count:1,components:{"minecraft:custom_name":'"x"',
                "minecraft:enchantments":{levels:{"minecraft:power":2}},"minecraft:container":[{slot:0,item:{id:"egg"}}]}}]})",
        R"({id:"banner",Base:3,Patterns:[{Pattern:"bs",Color:1}],SkullOwner:{Id:[I;1,2,3,4],Name:"n"}})",
        R"({id:"boat",Type:"oak",Passengers:[{id:"zombie",ArmorItems:[{},{},{},{id:"skull",Count:1b}],Pos:[0d,1.5,2d]}]})"};
}

void readModel(const ImportFormat& format, const ImportFile& file)
{
    ModelBuilder model({});
    format.read(file, model);
    std::move(model).finish();
}

void readModelFile(const ImportFormat& format, std::string_view bytes)
{
    static const fs::path file = fs::temp_directory_path() / std::format("terrane-fuzz-{}", std::random_device()());
    const std::unique_ptr<const fs::path, void (*)(const fs::path*)> remover(
        &file, [](const fs::path* path) { fs::remove(*path); });
    std::ofstream(file, std::ios::binary) << bytes;
    readModel(format, {file});
}

template <const ImportFormat& Format>
void parseNbtModel(std::string_view bytes)
{
    const nbt::Tag outer = nbt::Tag::checkedRootOf(bytes);
    readModel(Format, {.root = outer["Schematic"].orElse(outer)});
}

void parseMts(std::string_view bytes)
{
    std::string file(bytes);
    if (const std::size_t at = bytes.find(deflateMarker); at != std::string_view::npos)
        file = file.substr(0, at) + deflated(bytes.substr(at + deflateMarker.size()), Wrapper::Zlib);
    readModelFile(mtsImport, "MTSM" + file);
}

Seeds mtsSeeds()
{
    return {"\0\4\0\2\0\1\0\1\x7f\0\2\0\3air\0\15default:stoneZLIB\0\0\0\1\x7f\x7f\0\3"s};
}

void parseVox(std::string_view bytes)
{
    if (bytes.starts_with("VOX "))
        readModelFile(voxImport, bytes);
}

/// Returns a region file with one chunk, whose record starts with the byte that names its compression.
std::string regionHolding(std::string_view record)
{
    std::string file = "\0\0\2"s + static_cast<char>((record.size() + 4 + 4095) / 4096) + std::string(8188, '\0');
    file.append_range(std::bit_cast<std::array<char, 4>>(std::byteswap(static_cast<std::uint32_t>(record.size()))));
    return file.append(record);
}

void parseRegion(std::string_view bytes)
{
    if (!bytes.starts_with('\x0a')) {
        readModelFile(regionImport, bytes);
        return;
    }
    readModelFile(regionImport, regionHolding('\3' + std::string(bytes)));
    const AnvilChunk chunk(bytes);
    for (const AnvilChunk::Section& section : chunk.sections)
        chunk.biomesIn(section.y);
}

Seeds regionSeeds()
{
    Seeds seeds{regionHolding("\4LZ4Block\x10\4\0\0\0\4\0\0\0\0\0\0\0\x0a\0\0\0"s),
                regionHolding(RegionFile::recordOf("\x0a\0\0\0"s).bytes)};
    for (const fs::path& file : samplesEndingIn(".mca")) {
        RegionFile region(file);
        std::string buffer;
        for (int slot = 0; slot < RegionFile::slots; slot += 37)
            if (region.has(slot))
                seeds.emplace_back(attempt([&] { return region.inflate(slot, buffer); }).value_or(""));
    }
    return seeds;
}

void parseBlockState(std::string_view text)
{
    std::ignore = Mix::parse(text);
    const Block block = valueOrThrow(Block::parse(text));
    requireThat(Block::parse(block.state()) == block, "a block's state names it");
    std::ignore = std::tuple(BlockLooks().of(block), Orientation{1, true}.apply(block),
                             convertState(block.state(), dataVersions::java113, dataVersions::current));
}

Seeds blockStateSeeds()
{
    return {"oak_stairs[facing=east,half=top,shape=inner_left]",
            "#ff9900",
            "70% stone, 30% snow[layers=3]",
            "mod:thing[a=b]",
            "oak_sign[rotation=7,waterlogged=true]",
            "cobblestone_wall[north=tall,up=true]"};
}

void parseMaskText(std::string_view text)
{
    const auto parsed = parseMask(text, anyBlock);
    requireThat(parsed || parsed.error().offset <= text.size(), "a mistake lies within the mask");
}

Seeds maskSeeds()
{
    return {"slope > 40 fade 8 and not biome(desert, forest)", "(10 < height <= 90 or painted) and water_distance < 8",
            R"(image("a b.png", 0, 0, 99, 99) > 0.5 or noise(200, 3) != 0 and block(stone, snow[layers=2]))"};
}

void parseNodeRules(std::string_view text)
{
    const NodeMap nodes(NodeRules::parse(text), {});
    for (const char* state : {"oak_stairs[facing=east]", "wall_torch", "#ff9900", "my:node[param2=3]"})
        requireThat(!nodes.of(valueOrThrow(Block::parse(state))).name.empty(), "every block has a node");
}

Seeds nodeRuleSeeds()
{
    return {"game = mine\n*_stairs[half=bottom] = my:stair facedir dim # Steps.\r\ndefault:torch_wall = my:lamp glow=9 "
            "param2=4\n* = air"};
}

constexpr auto targets = std::to_array<FuzzTarget>({
    {"cache_record", parseRecord, recordSeeds},
    {"stored_chunk", parseStoredChunk, storedChunkSeeds},
    {"nbt", parseNbt, [] { return unpackedSamples(".dat"); }},
    {"nbt_text", convertNbtText, nbtTextSeeds},
    {"region", parseRegion, regionSeeds},
    {"sponge", parseNbtModel<spongeImport>, [] { return unpackedSamples(".schem"); }},
    {"litematic", parseNbtModel<litematicImport>, [] { return unpackedSamples(".litematic"); }},
    {"structure", parseNbtModel<structureImport>, [] { return unpackedSamples(".nbt"); }},
    {"mcedit", parseNbtModel<mcEditImport>, [] { return unpackedSamples(".schematic"); }},
    {"mts", parseMts, mtsSeeds},
    {"vox", parseVox, [] { return unpackedSamples(".vox"); }},
    {"block_state", parseBlockState, blockStateSeeds},
    {"mask", parseMaskText, maskSeeds},
    {"node_rules", parseNodeRules, nodeRuleSeeds},
});

} // namespace

void FuzzTarget::run(std::string_view bytes) const
{
    try {
        parse(bytes);
    } catch (const Exception&) {
        return; // Rejecting the input is not a bug.
    }
}

std::span<const FuzzTarget> fuzzTargets()
{
    static const std::vector<FuzzTarget> all = [] {
        std::vector<FuzzTarget> joined(std::from_range, targets);
        joined.append_range(fileSetTargets());
        return joined;
    }();
    return all;
}

} // namespace terrane::testing
