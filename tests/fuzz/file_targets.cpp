#include "fuzz/file_targets.hpp"

#include "formats/compression.hpp"
#include "formats/images/elevation.hpp"
#include "packs/resource_packs.hpp"
#include "support/files.hpp"
#include "support/terrain.hpp"

#include <ranges>

namespace terrane::testing {
namespace {

namespace fs = std::filesystem;
using Seeds = std::vector<std::string>;
using Names = std::span<const std::string_view>;
using namespace std::string_literals;

constexpr std::string_view nextFile = "\nNEXT\n";

std::string bundled(const std::vector<std::string>& files)
{
    return {std::from_range, files | std::views::join_with(nextFile)};
}

/// Writes each part of an input under the next name. An empty part makes no file.
struct Unbundled : TemporaryFolder {
    Unbundled(std::string_view input, Names names) : TemporaryFolder(fs::temp_directory_path() / "terrane-fuzz-")
    {
        for (const auto& [name, part] : std::views::zip(names, std::views::split(input, nextFile)))
            if (!part.empty())
                save(path() / name, std::string_view(part));
    }
};

void readElevation(std::string_view input, std::string_view name)
{
    const std::string file = std::format("land.{}", name);
    const std::string auxXml = file + ".aux.xml";
    const Unbundled files(input, std::array<std::string_view, 5>{file, "land.hdr", "land.prj", "land.wld", auxXml});
    const Elevation land = Elevation::read(files.path() / file, {});
    if (std::ssize(land.samples) != std::int64_t{land.width} * land.height ||
        land.countVoids() == std::ssize(land.samples) || !(land.pixelAspect > 0))
        throw std::logic_error("an elevation file that is read has all its samples, some land, and a shape");
}

/// Returns the seed with each kind of side file.
Seeds withSideFiles(const std::string& file, const std::string& header = "")
{
    return {
        bundled({file, header}),
        bundled({file, header,
                 R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257]],UNIT["degree",0.01745]])",
                 "0.001\n0\n0\n-0.001\n7.5\n60.5\n"}),
        bundled({file, header, "", "",
                 R"(<PAMDataset><SRS>PROJCS["UTM",UNIT["metre",1]]</SRS><GeoTransform>0, 2, 0, 9, 0, -3</GeoTransform>
                     <PAMRasterBand band="1"><NoDataValue>-9</NoDataValue><Scale>0.5</Scale><Offset>3</Offset>
                     <UnitType>ft</UnitType></PAMRasterBand></PAMDataset>)"})};
}

/// Corrects the checksums of a PNG's chunks, or no mutation would get past them.
std::string withPngChecksums(std::string bytes)
{
    for (std::size_t at = 8; at + 12 <= bytes.size();) {
        const std::size_t size = load<std::uint32_t>(&bytes[at]);
        if (size > bytes.size() - at - 12)
            break;
        std::string checksum;
        append(checksum, crc32Of(std::string_view(bytes).substr(at + 4, size + 4)));
        bytes.replace(at + 8 + size, 4, checksum);
        at += size + 12;
    }
    return bytes;
}

Seeds tiffSeeds()
{
    Seeds seeds;
    for (const char* name : {"geotiff/scaled", "geotiff/sparse", "geotiff/wide-pixels", "rgb-tiff/rgb"})
        seeds.append_range(withSideFiles(contentsOf(std::format(SOURCE_FOLDER "/tests/cases/{}.tif", name))));
    return seeds;
}

Seeds rawSeeds()
{
    const std::string samples = "\0\1\0\2\0\3\0\4\0\5\0\6\0\7\0\10"s;
    Seeds seeds = withSideFiles(samples, "BYTEORDER M\nLAYOUT BIL\nNROWS 2\nNCOLS 4\nNBANDS 1\nNBITS 16\nPIXELTYPE "
                                         "SIGNEDINT\nNODATA 3\nXDIM 2\nYDIM 3\n");
    seeds.append_range(withSideFiles(
        samples, "ENVI\nsamples = 2\nlines = 2\nbands = 2\nheader offset = 0\ndata type = 2\ninterleave = bsq\n"
                 "byte order = 1\nmap info = {UTM, 1, 1, 0, 0, 30, 20, 32, North}\ndata ignore value = 2\n"));
    return seeds;
}

std::string smallPng()
{
    const TemporaryFolder folder(fs::temp_directory_path() / "terrane-fuzz-");
    writeGreyPng(folder.path() / "a.png", 4, 8, [](std::span<std::uint16_t> row) { row.back() = 60'000; });
    return contentsOf(folder.path() / "a.png");
}

void drawResourcePack(std::string_view input)
{
    const Unbundled pack(input, std::to_array<std::string_view>(
                                    {"assets/minecraft/blockstates/oak_fence.json", "assets/minecraft/models/a.json",
                                     "assets/minecraft/models/b.json", "assets/minecraft/textures/t.png.mcmeta",
                                     "pack.mcmeta", "assets/minecraft/textures/t.png"}));
    const ResourcePacks packs = ResourcePacks::open(std::array{pack.path()});
    const BlockLooks looks = BlockLooks().drawnWith(packs.models);
    for (const char* state : {"oak_fence", "oak_fence[east=true,north=true,waterlogged=true]"})
        if (looks.drawn(block(state)).model == nullptr)
            throw std::logic_error("every block has a model");
}

Seeds resourcePackSeeds()
{
    Seeds seeds;
    for (
        const char* states :
        {R"({"variants": {"east=true": [{"model": "a", "x": 90, "y": 180, "uvlock": true, "weight": 3}, {"model": "b"}], "east=false": {"model": "a"}}})",
         R"({"multipart": [{"apply": {"model": "a"}}, {"when": {"OR": [{"north": "true|false"}, {"AND": [{"east": "!true"}]}]}, "apply": {"model": "a", "y": 90}}]})"})
        seeds.push_back(bundled(
            {states, R"({"parent": "b", "textures": {"side": "t", "top": "#side"}, "ambientocclusion": false})",
             R"({"elements": [{"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"up": {"texture": "#top", "cullface": "up", "tintindex": 0}}},
                                 {"from": [6, -2, 6], "to": [10, 20, 10], "shade": false, "rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 22.5, "rescale": true},
                                 "faces": {"north": {"texture": "#side", "uv": [0, 2, 4, 16], "rotation": 90}}}]})",
             R"({"animation": {"width": 4, "height": 4, "frames": [{"index": 1, "time": 2}, 0]}})",
             R"({"pack": {"pack_format": 46, "description": ""}, "overlays": {"entries": [{"directory": "o", "formats": [1, 99]}]},
                                 "filter": {"block": [{"namespace": "a.*", "path": "b"}]}})",
             smallPng()}));
    return seeds;
}

constexpr const char* testGame = SOURCE_FOLDER "/tests/fixtures/games/classic";
constexpr auto dataPackFiles = std::to_array<std::string_view>(
    {"data/test/worldgen/density_function/height.json", "data/test/worldgen/density_function/sundries.json",
     "data/test/worldgen/noise/broad.json", "data/test/worldgen/noise_settings/hills.json",
     "data/test/worldgen/configured_carver/cave.json", "data/minecraft/worldgen/world_preset/normal.json",
     "data/minecraft/dimension_type/overworld.json", "data/test/worldgen/biome/heath.json",
     "data/test/worldgen/placed_feature/f.json"});

void generateFromDataPack(std::string_view input)
{
    const Unbundled pack(input, dataPackFiles);
    save(pack.path() / "pack.mcmeta", R"({"pack": {"pack_format": 61, "description": ""}})");
    // Reading the shipped scripts would unload copies of their loader, whose counters libFuzzer goes on using.
    static PluginHost host(std::array{shippedFolder()}, hostPaths(), {}, PluginHost::Loading::OnDemand);
    host.load("datapack");
    const GeneratorCatalogue& catalogue = host.plugins().generators;
    const auto generator = start(
        recipeOf("datapack", 1, {"game="s + testGame, "packs=" + pack.path().string()}, {}, catalogue), catalogue);
    for (const int step : {1, 64})
        valueOrThrow(generator->tile({{}, step, step > 1}));
}

Seeds dataPackSeeds()
{
    // Each seed replaces one file, so that mutations gather in it.
    Seeds seeds;
    for (std::size_t at = 0; at + 1 < dataPackFiles.size(); ++at) {
        std::vector<std::string> files(at + 1);
        files.back() = contentsOf(fs::path(testGame) / dataPackFiles[at]);
        seeds.push_back(bundled(files));
    }
    for (
        const char* feature :
        {R"({"type": "tree", "config": {"trunk_provider": {"type": "simple_state_provider", "state": "oak_log"},
             "foliage_provider": {"type": "simple_state_provider", "state": "oak_leaves"}, "dirt_provider": {"type": "simple_state_provider", "state": "dirt"},
             "trunk_placer": {"base_height": 6, "height_rand_a": 3, "height_rand_b": 1, "type": "straight_trunk_placer"},
             "foliage_placer": {"radius": 2, "offset": 0, "type": "blob_foliage_placer", "height": 3}, "minimum_size": {"type": "two_layers_feature_size"}}})",
         R"({"type": "ore", "config": {"size": 9, "discard_chance_on_air_exposure": 0.5, "targets": [{"state": "gold_ore", "target": {"predicate_type": "always_true"}}]}})"}) {
        std::vector<std::string> files(dataPackFiles.size() - 2);
        files.emplace_back(R"({"temperature": 0.6, "downfall": 0.7, "carvers": [], "features": [["test:f"]]})");
        files.push_back(std::format(
            R"({{"feature": {}, "placement": [{{"type": "count", "count": 3}}, {{"type": "in_square"}}, {{"type": "heightmap", "heightmap": "OCEAN_FLOOR"}}]}})",
            feature));
        seeds.push_back(bundled(files));
    }
    return seeds;
}

} // namespace

std::vector<FuzzTarget> fileSetTargets()
{
    return {
        {"elevation_png", [](std::string_view input) { readElevation(withPngChecksums(std::string(input)), "png"); },
         [] { return withSideFiles(smallPng()); }},
        {"elevation_tiff", [](std::string_view input) { readElevation(input, "tif"); }, tiffSeeds},
        {"elevation_text", [](std::string_view input) { readElevation(input, "asc"); },
         [] {
             return withSideFiles(
                 "ncols 3\nnrows 2\nxllcorner 7\nyllcenter 60\ncellsize 0.5\nNODATA_value -9\n1 2.5 -9\r\n4e1 5 6\n");
         }},
        {"elevation_raw", [](std::string_view input) { readElevation(input, "bil"); }, rawSeeds},
        {"resource_pack", drawResourcePack, resourcePackSeeds},
        {"data_pack", generateFromDataPack, dataPackSeeds},
    };
}

} // namespace terrane::testing
