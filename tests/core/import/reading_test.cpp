#include "formats/compression.hpp"
#include "formats/images/elevation.hpp"
#include "formats/legacy.hpp"
#include "formats/nbt_writer.hpp"
#include "formats/save_folder.hpp"
#include "import/model.hpp"
#include "import/model_builder.hpp"
#include "support/samples.hpp"
#include "voxel/look_rules.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct Tally {
    glm::i64vec3 sums{};
    std::map<std::string, std::int64_t> states;

    explicit Tally(const Model& model)
    {
        std::map<Block, std::int64_t> blocks;
        forEachIn(model.bounds.chunks(), [&](ChunkPos at) {
            const Chunk& chunk = model.clip->patches[model.clip->indexOf(at)].blocks;
            const VoxelBits solid =
                chunk.where([](Block block) { return block != Block::unwritten() && !block.isAir(); });
            for (int pillar = 0; pillar < chunkArea; ++pillar)
                chunk.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
                    if ((solid[pillar] >> low & 1) == 0)
                        return;
                    const std::int64_t length = high - low + 1;
                    blocks[chunk.palette()[index]] += length;
                    sums +=
                        length * glm::i64vec3(at * chunkSide + glm::ivec3(pillar % chunkSide, low, pillar / chunkSide) -
                                              model.bounds.min);
                    sums.y += length * (length - 1) / 2;
                });
        });
        for (const auto& [block, count] : blocks)
            states[std::string(model.format.starts_with("mts") ? block.name() : block.state())] += count;
    }
};

/// Terrane names blocks where a file numbers them, so several of the file's states may count together.
void checkCommonest(const ManifestRow& row, Tally& tally)
{
    std::string state = row.at("commonest_state");
    const std::vector<std::string_view> numbers = split(state, ':');
    if (const std::optional<int> id = numbers.empty() ? std::nullopt : parseNumber<int>(numbers[0]))
        state = present(LegacyCell{static_cast<LegacyBlock>(*id * 16 + present(parseNumber<int>(numbers[1])))}.state());
    const std::int64_t maxCount = std::ranges::max(tally.states | std::views::values);
    if (!state.empty())
        BOOST_TEST(tally.states[std::string(block(state).state())] == maxCount);
    checkAnswer(row, "commonest_count", maxCount);
}

std::string littleEndianInts(std::initializer_list<int> numbers)
{
    std::string bytes;
    for (const int number : numbers)
        append<std::endian::little>(bytes, number);
    return bytes;
}

/// Returns a .vox file with one voxel, whose shape is node 1000. Each group lists its id and then its children.
std::string voxWithGroups(const std::vector<std::vector<int>>& groups)
{
    const auto chunk = [](const char* id, const std::string& content) {
        return id + littleEndianInts({static_cast<int>(content.size()), 0}) + content;
    };
    std::string body = chunk("SIZE", littleEndianInts({1, 1, 1})) + chunk("XYZI", littleEndianInts({1, 1 << 24})) +
                       chunk("nSHP", littleEndianInts({1000, 0, 1, 0, 0}));
    for (const std::vector<int>& group : groups) {
        std::string content = littleEndianInts({group.front(), 0, static_cast<int>(group.size()) - 1});
        for (const int child : group | std::views::drop(1))
            content += littleEndianInts({child});
        body += chunk("nGRP", content);
    }
    return "VOX " + littleEndianInts({150}) + "MAIN" + littleEndianInts({0, static_cast<int>(body.size())}) + body;
}

std::string spongeOf(glm::ivec3 size, std::string_view cells)
{
    nbt::Writer out = nbt::Writer::root("Schematic");
    out.shortInteger("Width", size.x);
    out.shortInteger("Height", size.y);
    out.shortInteger("Length", size.z);
    out.open("Palette");
    out.integer("somemod:Engine[Mode=on]", 0);
    out.integer("minecraft:structure_void", 1);
    out.close();
    out.array(nbt::Type::Bytes, "BlockData", cells.size());
    out.bytes += cells;
    out.close();
    return deflated(out.bytes, Wrapper::Gzip);
}

struct ReadingFixture : Scratch {
    Result<Model> read(std::string_view bytes, const char* name = "a file.BIN") const
    {
        save(root / name, bytes);
        return Model::read(root / name);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(reading_suite, ReadingFixture)

BOOST_AUTO_TEST_CASE(every_model_gives_the_answers_of_the_manifest, *needsSamples())
{
    for (const ManifestRow& row : manifestRows({"schem", "litematic", "nbt", "schematic", "mts", "vox", "mca"})) {
        BOOST_TEST_INFO_SCOPE(row.at("file"));
        const Result<Model> model = read(contentsOf(sample(row.at("file"))));
        BOOST_TEST_REQUIRE(model.has_value() == !row.at("non_air").empty());
        if (!model)
            continue;
        Tally tally(*model);
        const glm::ivec3 size = model->bounds.size();
        // The manifest keeps Luanti's z, which runs the other way.
        if (model->format.starts_with("mts"))
            tally.sums.z = model->nonAir * (size.z - 1) - tally.sums.z;
        for (int axis = 0; axis < 3; ++axis) {
            checkAnswer(row, std::string("size_") + "xyz"[axis], size[axis]);
            checkAnswer(row, std::string("sum_") + "xyz"[axis], tally.sums[axis]);
        }
        checkAnswer(row, "non_air", model->nonAir);
        checkAnswer(row, "distinct_states", model->distinctStates);
        checkAnswer(row, "block_entities", model->blockEntities);
        checkAnswer(row, "data_version", model->dataVersion);
        checkCommonest(row, tally);
    }
}

BOOST_AUTO_TEST_CASE(heightmaps_and_level_files_give_the_answers_of_the_manifest, *needsSamples())
{
    for (const ManifestRow& row : manifestRows({"heightmap"})) {
        BOOST_TEST_INFO_SCOPE(row.at("file"));
        const bool isCoded = row.at("note").contains("Terrain-RGB");
        const Elevation image = Elevation::read(
            sample(row.at("file")), {isCoded ? ElevationOptions::Encoding::Grey : ElevationOptions::Encoding::Auto});
        checkAnswer(row, "width", image.width);
        checkAnswer(row, "height", image.height);
        auto known = image.samples | std::views::filter([](float value) { return !std::isnan(value); });
        const bool hasVoids = std::ranges::distance(known) < std::ssize(image.samples);
        checkAnswer(row, "min", hasVoids ? -32768.0 : std::ranges::min(known));
        checkAnswer(row, "max", double{std::ranges::max(known)});
        BOOST_TEST(mentions(row.at("note"), std::format("top-left {}, top-right {}", double{image.samples[0]},
                                                        double{image.samples[image.width - 1]})));
    }
    const std::string fuji = sample("heightmap/terrainrgb_fuji.png");
    BOOST_TEST(failsWith(attempt([&] { return Elevation::read(fuji, {}); }), "set encoding="));
    const auto [lowest, highest] =
        std::ranges::minmax(Elevation::read(fuji, {ElevationOptions::Encoding::TerrainRgb}).samples);
    BOOST_TEST(std::format("{:.1f} {:.1f}", lowest, highest) == "13.7 3751.0");

    for (const ManifestRow& row : manifestRows({"leveldat"})) {
        if (!row.at("format_version").starts_with("level.dat"))
            continue;
        const SaveFolder level(sample(row.at("file")));
        const auto [x, y, z] = present(level.spawn).position;
        checkAnswer(row, "data_version", level.dataVersion);
        checkAnswer(row, "note", std::format("LevelName={}; spawn={},{},{}", level.name, x, y, z));
    }
}

BOOST_AUTO_TEST_CASE(every_vanilla_block_has_a_look_of_its_own, *needsSamples())
{
    const Tally tally(valueOrThrow(Model::read(sample("schem/full-blocks-1.20.2.schem"))));
    std::set<std::string_view> unknown;
    for (const std::string& state : tally.states | std::views::keys)
        if (!recognisedLookOf(block(state)))
            unknown.insert(block(state).name());
    BOOST_TEST(joined(unknown) == "");
}

BOOST_AUTO_TEST_CASE(similar_formats_are_named_and_truncated_files_are_refused, *needsSamples())
{
    for (const auto& [file, cause] : {std::pair("vox/slab6_vox_test.vox", "Slab6"),
                                      {"vox/teardown.vox", "Teardown"},
                                      {"leveldat/bedrock/level.dat", "Bedrock"},
                                      {"mca/1.20.4-entities/r.-3.-3.mca", "only entities"},
                                      {"leveldat/1.21.4/level.dat", "open its folder"},
                                      {"heightmap/srtm.tif", "heightmap generator"}})
        BOOST_TEST(failsWith(Model::read(sample(file)), cause));
    for (const char* file :
         {"schem/helicopter.schem", "litematic/simple.litematic", "nbt/example.nbt", "schematic/9383.schematic",
          "mts/farm_full_4.mts", "vox/robo.vox", "mca/1.12.2/r.0.-1.mca"}) {
        const std::string bytes = contentsOf(sample(file));
        for (const std::size_t eighths : {1, 4, 7})
            BOOST_TEST(failsWith(read(bytes.substr(0, bytes.size() * eighths / 8)), "cut short"), file);
    }
}

BOOST_AUTO_TEST_CASE(damage_anywhere_gives_a_model_or_a_message, *needsSamples())
{
    SeededRandom rng(7);
    int refused = 0;
    for (const char* file : {"schem/sponge-v3.schem", "litematic/demo.litematic", "nbt/example.nbt",
                             "schematic/9383.schematic", "mts/default_town_hotel.mts", "vox/robo.vox"}) {
        const std::string whole = gunzipped(contentsOf(sample(file)));
        for (int turn = 0; turn < 150; ++turn) {
            std::string bytes = whole;
            bytes[rng.between(0, static_cast<int>(bytes.size()) - 1)] = static_cast<char>(rng.between(0, 255));
            refused += read(bytes) ? 0 : 1;
        }
    }
    BOOST_TEST(refused > 50);
}

BOOST_AUTO_TEST_CASE(unknown_blocks_are_kept_and_a_structure_void_writes_nothing)
{
    const Model model = valueOrThrow(read(spongeOf({3, 1, 1}, std::string_view("\0\1\0", 3))));
    BOOST_TEST(model.nonAir == 2);
    const Chunk& chunk = model.clip->patches.front().blocks;
    BOOST_TEST(chunk.at({2, 0, 0}).state() == "somemod:Engine[Mode=on]");
    BOOST_TEST((chunk.at({1, 0, 0}) == Block::unwritten()));
}

BOOST_AUTO_TEST_CASE(what_is_past_a_limit_is_refused_with_the_limit)
{
    BOOST_TEST(failsWith(read(spongeOf({65535, 65535, 65535}, "")), "65535 x 65535 x 65535"));
    BOOST_TEST(failsWith(read(spongeOf({1000, 1000, 1000}, "abc")), "only 3 bytes"));
    BOOST_TEST(failsWith(read(spongeOf({1, 1, 1}, "\7")), "palette lacks"));
    BOOST_TEST(failsWith(read(""), "empty"));

    nbt::Writer nested = nbt::Writer::root();
    for (int depth = 0; depth < 100'000; ++depth)
        nested.open("a");
    BOOST_TEST(failsWith(read(nested.bytes), "nested deeper"));

    std::string bomb = deflated(std::string(4 << 20, '\0'), Wrapper::Gzip) + std::string(4 << 20, '\0');
    append<std::endian::little>(bomb, 3'000'000'000U);
    BOOST_TEST(failsWith(read(bomb), "limit of 1024 MiB"));
    using namespace std::string_literals;
    BOOST_TEST(
        failsWith(read("MTSM\0\2\0\1\0\1\0\1\0\1\0\3air"s + deflated(std::string(64 << 20, '\0'), Wrapper::Zlib)),
                  "decompresses to more"));

    BOOST_TEST(valueOrThrow(read(voxWithGroups({{0, 1}, {1, 1000}}))).nonAir == 1);
    BOOST_TEST(failsWith(read(voxWithGroups({{0, 1}, {1, 1000, 2}, {2, 1}})), "cycle"));
    std::vector<std::vector<int>> doubling{{60, 1000}};
    for (int node = 0; node < 60; ++node)
        doubling.push_back({node, node + 1, node + 1});
    BOOST_TEST(failsWith(read(voxWithGroups(doubling)), "placed nodes"));
}

BOOST_AUTO_TEST_SUITE_END()
