#include "generate/biomes.hpp"
#include "lod/builder.hpp"
#include "lod/far_landscape.hpp"
#include "mesh/mesher.hpp"
#include "packs/resource_packs.hpp"
#include "support/packs.hpp"
#include "system/conventions.hpp"

#include <glm/geometric.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct PackFixture : Scratch {
    PackWriter pack = smallGame();
    ResourcePacks packs;
    BlockLooks looks;

    void open(const std::vector<std::filesystem::path>& paths)
    {
        packs = ResourcePacks::open(paths);
        looks = BlockLooks().drawnWith(packs.models);
    }
    void open() { open({saveZip(root / "гра 1.jar", pack.files)}); }

    const BlockModel& modelOf(std::string_view state) const { return *looks.drawn(block(state)).model; }

    /// Returns the texel that a ray along an axis meets first, on its way to one side of a block. It is 0 for a miss.
    std::uint32_t texelSeen(std::string_view state, Face side, glm::vec2 uv, std::size_t choice = 0) const
    {
        const BlockModel& model = modelOf(state);
        if (const Material* material = model.sides[std::to_underlying(side)])
            return material->texture->at(uv / static_cast<float>(material->span()));
        const glm::vec3 normal = stepToward(side);
        const glm::vec3 start = ModelFace::pointOn(side, uv);
        std::pair nearest(9.0f, 0U);
        for (const Atlas::LooseFace* face : model.choices.at(choice)) {
            const float depth = glm::dot(start - face->corner, face->normal()) / glm::dot(normal, face->normal());
            const glm::vec3 offset = start - depth * normal - face->corner;
            const auto isWithin = [&](glm::vec3 edge) {
                return glm::dot(offset, edge) >= 0 && glm::dot(offset, edge) <= glm::dot(edge, edge);
            };
            if (glm::dot(normal, face->normal()) > 0.01f && isWithin(face->right) && isWithin(face->down) &&
                depth < nearest.first)
                nearest = {depth, face->texture->at(face->uvAt(start - depth * normal))};
        }
        return nearest.second;
    }
    Colour seen(std::string_view state, Face side = Face::Up, glm::vec2 uv = {0.25, 0.25}, std::size_t choice = 0) const
    {
        return texelSeen(state, side, uv, choice) & 0xffffff;
    }

    std::string problemOf(std::string_view state) const
    {
        const bool fallsBack = !modelOf(state).paint;
        for (const auto& [name, cause] : packs.models->problems())
            if (name == block(state).name() && fallsBack)
                return cause.message;
        return "(none)";
    }

    std::pair<glm::vec3, glm::vec3> boundsOf(std::string_view state) const
    {
        std::pair bounds(glm::vec3(99), glm::vec3(-99));
        for (const Atlas::LooseFace* face : modelOf(state).choices.at(0))
            for (int corner = 0; corner < 4; ++corner)
                bounds = {glm::min(bounds.first, 16.0f * face->cornerAt(corner)),
                          glm::max(bounds.second, 16.0f * face->cornerAt(corner))};
        return bounds;
    }
    /// The corners are in sixteenths.
    boost::test_tools::assertion_result spans(std::string_view state, glm::vec3 low, glm::vec3 high) const
    {
        const auto [from, to] = boundsOf(state);
        boost::test_tools::assertion_result result(glm::distance(from, low) + glm::distance(to, high) < 0.2f);
        result.message() << std::format("{} spans {},{},{} to {},{},{}", state, from.x, from.y, from.z, to.x, to.y,
                                        to.z);
        return result;
    }

    void addBox(std::string_view id, std::string_view corners, std::string_view more = "")
    {
        pack.model(id, std::format(R"({{"textures": {{"all": "dirt"}}, "elements": [{{{}, {}{}}}]}})", corners,
                                   allFaces(), more));
    }

    ChunkMesh meshOf(const BlockFunction& blockAt, const std::function<Colour(int, int)>& tint = {}) const
    {
        return lightAndMesh(
            Neighbourhood::around({0, 0}, [&](ColumnPos at) { return columnFrom(at, 0, 1, blockAt, looks, tint); }), 0);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(packs_suite, PackFixture)

BOOST_AUTO_TEST_CASE(textures_lie_upright_on_the_sides_and_with_north_up_on_the_top)
{
    addBox("half", R"("from": [0,0,0], "to": [16,8,16])");
    pack.states("stone_slab", R"({"variants": {"type=bottom": {"model": "half"}}})");
    open();
    const auto facing = [&](Face side) {
        return **std::ranges::find(modelOf("stone_slab").choices[0], side, &Atlas::LooseFace::facing);
    };
    const auto colourAt = [&](Face side, glm::vec3 point) {
        return facing(side).texture->at(facing(side).uvAt(point)) & 0xffffff;
    };
    BOOST_TEST(colourAt(Face::Up, {0.2, 0.5, 0.2}) == topLeft);
    BOOST_TEST(colourAt(Face::Up, {0.8, 0.5, 0.2}) == topRight);
    BOOST_TEST(colourAt(Face::Down, {0.2, 0, 0.8}) == topLeft);
    BOOST_TEST(colourAt(Face::South, {0.2, 0.2, 1}) == bottomLeft);
    BOOST_TEST(colourAt(Face::North, {0.2, 0.2, 0}) == bottomRight);
    BOOST_TEST(colourAt(Face::West, {0, 0.2, 0.2}) == bottomLeft);
    BOOST_TEST(colourAt(Face::East, {1, 0.2, 0.2}) == bottomRight);
}

BOOST_AUTO_TEST_CASE(variants_turn_clockwise_and_a_lock_keeps_the_texture_still)
{
    addBox("step", R"("from": [0,0,0], "to": [16,8,8])");
    pack.states("mod:step", R"({"variants": {"to=north": {"model": "step"}, "to=east": {"model": "step", "y": 90},
        "to=locked": {"model": "step", "y": 90, "uvlock": true}, "to=over": {"model": "step", "x": 180},
        "to=tipped": {"model": "step", "x": 90, "y": -90}}})");
    pack.states("mod:log", R"({"variants": {"": {"model": "dirt", "y": 90}}})");
    open();
    BOOST_TEST(spans("mod:step[to=north]", {0, 0, 0}, {16, 8, 8}));
    BOOST_TEST(spans("mod:step[to=east]", {8, 0, 0}, {16, 8, 16}));
    BOOST_TEST(spans("mod:step[to=over]", {0, 8, 8}, {16, 16, 16}));
    BOOST_TEST(spans("mod:step[to=tipped]", {8, 0, 0}, {16, 8, 16}));
    BOOST_TEST(spans("mod:step", {0, 0, 0}, {16, 8, 8}));
    BOOST_TEST(seen("mod:step[to=east]", Face::Up, {0.75, 0.25}) == topLeft);
    BOOST_TEST(seen("mod:step[to=locked]", Face::Up, {0.75, 0.25}) == topRight);
    BOOST_TEST(seen("mod:step[to=locked]", Face::Up, {0.75, 0.75}) == bottomRight);
    BOOST_TEST(seen("mod:log", Face::Up, {0.75, 0.25}) == topLeft);
    const auto& faces = modelOf("mod:step[to=east]").choices[0];
    BOOST_TEST(std::ranges::all_of(faces, [](const Atlas::LooseFace* face) { return face->cullFace == face->facing; }));
}

BOOST_AUTO_TEST_CASE(elements_rotate_and_faces_take_their_own_part_of_a_texture)
{
    addBox("lean", R"("from": [0,0,8], "to": [16,16,8])",
           R"(, "rotation": {"origin": [8,8,8], "axis": "y", "angle": 45, "rescale": true})");
    addBox("free", R"("from": [0,0,0], "to": [16,2,4])", R"(, "rotation": {"origin": [0,0,0], "x": 90, "y": 90})");
    pack.model("sign",
               R"({"textures": {"a": {"sprite": "dirt"}}, "elements": [{"from": [0,0,0], "to": [16,16,16], "faces": {
        "south": {"texture": "a", "rotation": 90}, "up": {"texture": "#a", "uv": [16,8,8,16]}}}]})");
    for (const char* name : {"lean", "free", "sign"})
        pack.states(std::format("mod:{}", name), std::format(R"({{"variants": {{"": {{"model": "{}"}}}}}})", name));
    open();
    BOOST_TEST(spans("mod:lean", {0, 0, 0}, {16, 16, 16}));
    const Atlas::LooseFace& leaning = *modelOf("mod:lean").choices[0].front();
    BOOST_TEST(leaning.corner.x + leaning.corner.z == 1.0f, boost::test_tools::tolerance(1e-4f));
    BOOST_TEST(spans("mod:free", {0, -4, -16}, {2, 0, 0}));
    BOOST_TEST(seen("mod:sign", Face::South) == bottomLeft);
    BOOST_TEST(seen("mod:sign", Face::Up) == bottomRight);
    BOOST_TEST((looks.drawn(block("mod:sign")).form == Form::Shaped));
}

BOOST_AUTO_TEST_CASE(parts_follow_their_conditions_and_a_bare_fence_follows_its_neighbours)
{
    addBox("post", R"("from": [6,0,6], "to": [10,16,10])");
    addBox("arm", R"("from": [7,6,0], "to": [9,9,6])");
    pack.states("oak_fence", R"({"multipart": [{"apply": {"model": "post"}},
        {"when": {"north": true}, "apply": {"model": "arm"}},
        {"when": {"OR": [{"east": "true|low"}, {"AND": [{"west": "!false"}, {"south": "true"}]}]},
         "apply": {"model": "arm", "y": 90}}]})");
    open();
    const auto fence = [](const char* north, const char* east, const char* south, const char* west) {
        return std::format("oak_fence[north={},east={},south={},west={}]", north, east, south, west);
    };
    BOOST_TEST(spans(fence("false", "false", "true", "false"), {6, 0, 6}, {10, 16, 10}));
    BOOST_TEST(spans(fence("true", "false", "false", "true"), {6, 0, 0}, {10, 16, 10}));
    BOOST_TEST(spans(fence("false", "true", "false", "false"), {6, 0, 6}, {16, 16, 10}));
    BOOST_TEST(spans(fence("false", "false", "true", "true"), {6, 0, 6}, {16, 16, 10}));
    const ChunkMesh row = meshOf([](glm::ivec3 at) {
        return at.x == 5 && at.y == 5 && (at.z == 5 || at.z == 6) ? block("oak_fence") : Block();
    });
    BOOST_TEST(row.quads.size() == 3U * 6);
}

BOOST_AUTO_TEST_CASE(missing_properties_take_the_games_defaults_and_old_names_are_found)
{
    pack.states("oak_log", R"({"variants": {"axis=x": {"model": "bedrock"}, "axis=y": {"model": "stone"}}})");
    pack.cube("grass", plainPng(0x123456));
    open();
    BOOST_TEST(seen("oak_log") == packedStone);
    BOOST_TEST(seen("short_grass") == 0x123456U);
    BOOST_TEST(seen("default:stone") == packedStone);
    BOOST_TEST(mentions(problemOf("oak_log[axis=z]"), "oak_log.json in гра 1.jar: no variant fits [axis=z]"));
}

BOOST_AUTO_TEST_CASE(random_variants_and_overlays_still_merge_into_one_quad)
{
    pack.states("sand", R"({"variants": {"": [{"model": "stone", "weight": 3}, {"model": "bedrock"}]}})");
    pack.texture("fringe", pngOf(16, 16, [](int, int y) { return y < 4 ? 0xff808080 : 0; }));
    pack.model("grass_block", std::format(R"({{"textures": {{"all": "stone", "over": "fringe"}}, "elements": [
        {{"from": [0,0,0], "to": [16,16,16], {}}},
        {{"from": [0,0,0], "to": [16,16,16], "faces": {{"south": {{"texture": "#over", "tintindex": 0}}}}}}]}})",
                                          allFaces()));
    open();
    int stones = 0;
    for (int at = 0; at < 4; ++at)
        stones += seen("sand", Face::Up, glm::vec2(glm::ivec2(at % 2, at / 2)) + 0.5f) == packedStone ? 1 : 0;
    BOOST_TEST(stones == 3);
    BOOST_TEST(texelSeen("grass_block", Face::South, {0.5, 0.1}) == 0xff808080);
    BOOST_TEST(texelSeen("grass_block", Face::South, {0.5, 0.9}) == packedStone);
    for (const char* name : {"sand", "grass_block"}) {
        const ChunkMesh mesh = meshOf([ground = block(name)](glm::ivec3 at) { return at.y == 4 ? ground : Block(); });
        BOOST_TEST_REQUIRE(mesh.ranges.size(std::to_underlying(Face::Up)) == 1U);
        BOOST_TEST(mesh.quads.back().number() == modelOf(name).sides[std::to_underlying(Face::Up)]->number);
    }
}

BOOST_AUTO_TEST_CASE(textures_of_any_size_get_mipmaps_and_animations_show_their_first_frame)
{
    pack.cube("sand", quarteredPng(24)).cube("clay", quarteredPng(2048));
    pack.cube("magma_block", pngOf(8, 24, [](int, int y) { return 0xff000010 + y / 8; }));
    pack.add("textures", "magma_block", ".png.mcmeta", R"({"animation": {"frames": [{"index": 2, "time": 3}, 0]}})");
    pack.cube("sponge", pngOf(16, 16, [](int x, int y) { return (x + y) % 2 == 0 ? 0xffffffff : 0xff000000; }));
    pack.cube("glass", pngOf(16, 16, [](int x, int) { return x % 8 == 0 ? 0xffffffff : 0; }));
    open();
    for (const char* name : {"sand", "clay"}) {
        BOOST_TEST(seen(name, Face::Up, {0.48, 0.48}) == topLeft);
        BOOST_TEST(seen(name, Face::Up, {0.52, 0.98}) == bottomRight);
    }
    BOOST_TEST(modelOf("clay").sides[0]->texture->size().x == Texture::maxSide);
    BOOST_TEST(seen("magma_block", Face::Up, {0.5, 0.1}) == 0x12U);
    BOOST_TEST(seen("magma_block", Face::Up, {0.5, 0.9}) == 0x12U);
    // Half of white's light is 187.5 in sRGB.
    const std::uint32_t grey = modelOf("sponge").sides[0]->texture->levels().back().pixels.at(0);
    BOOST_TEST((grey == 0xffbbbbbb || grey == 0xffbcbcbc));
    BOOST_TEST((modelOf("glass").sides[0]->texture->levels()[2].pixels.at(0) >> 24) >= 128U);
}

BOOST_AUTO_TEST_CASE(tints_come_from_the_colour_map_and_blend_across_a_border)
{
    open();
    const ChunkMesh mesh =
        meshOf([](glm::ivec3 at) { return at.y == 4 ? block("grass_block") : Block(); },
               [](int x, int) { return markOfBiome(x < 16 ? "minecraft:plains" : "mine:hot_desert"); });
    std::map<int, Colour> byStart;
    for (const Quad& quad : mesh.quads)
        if (quad.face() == Face::Up)
            byStart[quad.voxel().x] = quad.paint & 0xffffff;
    BOOST_TEST(byStart.size() == 6U);
    BOOST_TEST(byStart[0] == packedPlains);
    BOOST_TEST((byStart[14] >> 16) == (4 * 0xe0U + 0x20) / 5);
    BOOST_TEST(byStart[18] == packedDesert);
}

BOOST_AUTO_TEST_CASE(the_far_view_takes_its_colours_from_the_textures)
{
    open();
    for (const auto& [surface, colour] : {std::pair("stone", packedStone), {"grass_block", packedPlains}}) {
        const auto flat = start(recipeOf("flat", 1, {std::format("surface={}", surface)}));
        const LodSource source = valueOrThrow(buildRegion(*flat, {3, 0, 0}));
        BOOST_TEST(FarLandscape(source, {3, 0, 0}, *flat, {}, {.models = packs.models}).at(9, 9)[0].topColour ==
                   colour);
    }
}

BOOST_AUTO_TEST_CASE(a_pack_changes_how_a_block_is_drawn_but_not_what_it_is)
{
    addBox("stone", R"("from": [4,0,4], "to": [12,8,12])");
    open();
    BOOST_TEST((looks.drawn(block("stone")).form == Form::Shaped));
    BOOST_TEST((looks.of(block("stone")).form == Form::Opaque));
    BOOST_TEST(looks.of(block("stone")).colour == BlockLooks().of(block("stone")).colour);
    // The dirt under it now shows, and is lit.
    const ChunkMesh mesh = meshOf(
        [](glm::ivec3 at) { return std::array{block("dirt"), block("stone"), Block()}[std::clamp(at.y - 3, 0, 2)]; });
    BOOST_TEST_REQUIRE(mesh.ranges.size(std::to_underlying(Face::Up)) == 1U);
    BOOST_TEST(mesh.quads[mesh.ranges.starts[std::to_underlying(Face::Up)]].skyAt(0) >= 4 * 14);
}

BOOST_AUTO_TEST_CASE(chests_beds_signs_and_heads_get_their_shapes)
{
    pack.model("bare", R"({"textures": {"particle": "dirt"}})");
    for (const char* name : {"chest", "red_bed", "oak_sign", "oak_wall_sign", "skeleton_skull", "skeleton_wall_skull"})
        pack.states(name, R"({"variants": {"": {"model": "bare"}}})");
    for (const char* name : {"chest/normal", "chest/normal_left", "bed/red", "signs/oak"})
        pack.texture(std::format("entity/{}", name), plainPng(0x808080, 64));
    // The face of a head is the second square of the second row.
    pack.texture("entity/skeleton/skeleton",
                 pngOf(128, 64, [](int x, int y) { return x / 16 == 1 && y / 16 == 1 ? 0xffff0000 : 0xff808080; }));
    open();
    BOOST_TEST(spans("chest[facing=east]", {1, 0, 1}, {16, 14, 15}));
    BOOST_TEST(spans("chest[facing=north,type=left]", {1, 0, 0}, {16, 14, 15}));
    BOOST_TEST(spans("red_bed[part=head]", {0, 0, 0}, {16, 9, 16}));
    BOOST_TEST(texelSeen("red_bed[part=head,facing=north]", Face::East, {0.95, 0.95}) != 0U);
    BOOST_TEST(texelSeen("red_bed[part=head,facing=north]", Face::East, {0.05, 0.95}) == 0U);
    BOOST_TEST(spans("oak_sign[rotation=4]", {7.33, 0, 0}, {8.67, 17.33, 16}));
    BOOST_TEST(spans("oak_wall_sign[facing=north]", {0, 4.33, 14.33}, {16, 12.33, 15.67}));
    BOOST_TEST(seen("skeleton_skull[rotation=4]", Face::East, {0.5, 0.75}) == 0xff0000U);
    BOOST_TEST(spans("skeleton_wall_skull[facing=west]", {8, 4, 4}, {16, 12, 12}));
    BOOST_TEST(seen("skeleton_wall_skull[facing=west]", Face::West, {0.5, 0.5}) == 0xff0000U);
    BOOST_TEST(mentions(problemOf("chest[type=right]"), "entity/chest/normal_right.png"));
}

BOOST_AUTO_TEST_CASE(a_broken_part_is_named_and_costs_only_its_own_block)
{
    for (const char* name : {"sand", "clay", "gravel", "mud", "tuff", "ice", "calcite", "granite", "diorite", "basalt"})
        pack.cube(name, plainPng(0x808080));
    pack.states("sand", "{\n\"variants\": {\n\"\": oops}}");
    pack.texture("clay", plainPng(0x808080).substr(0, 40));
    pack.model("gravel", R"({"parent": "gravel"})");
    pack.model("mud", R"({"parent": "block/cube_all", "textures": {"all": "#a", "a": "#all"}})");
    pack.model("tuff", R"({"parent": "block/gone"})");
    addBox("ice", R"("from": [0,0], "to": [16,16,16])");
    pack.model("calcite", R"({"loader": "forge:obj"})");
    pack.states("granite", std::string(100'000, '['));
    addBox("diorite", R"("from": [0,0,0], "to": [1e30,16,16])");
    pack.add("textures", "basalt", ".png.mcmeta", R"({"animation": {"width": 0}})");
    open();
    BOOST_TEST(mentions(problemOf("sand"), "blockstates/sand.json in гра 1.jar: its JSON is broken on line 3"));
    BOOST_TEST(mentions(problemOf("clay"), "textures/clay.png in гра 1.jar: it is cut short"));
    BOOST_TEST(mentions(problemOf("gravel"), "its parents run in a circle"));
    BOOST_TEST(mentions(problemOf("mud"), "leads to no texture"));
    BOOST_TEST(mentions(problemOf("tuff"), "no pack has the model assets/minecraft/models/block/gone.json"));
    BOOST_TEST(mentions(problemOf("ice"), "element 1: \"from\" must be a list of 3 numbers"));
    BOOST_TEST(mentions(problemOf("calcite"), "forge:obj"));
    BOOST_TEST(mentions(problemOf("granite"), "too deep"));
    BOOST_TEST(mentions(problemOf("diorite"), "\"to\" must be"));
    BOOST_TEST(mentions(problemOf("basalt"), "basalt.png.mcmeta"));
    BOOST_TEST(mentions(problemOf("bricks"), "no pack has assets/minecraft/blockstates/bricks.json"));
    BOOST_TEST(looks.drawn(block("sand")).colour == looks.of(block("sand")).colour);
    BOOST_TEST(seen("stone") == packedStone);
    for (const char* own : {"#ff9900", "water", "barrier", "my_generator:rock"})
        BOOST_TEST(problemOf(own) == "(none)");
}

BOOST_AUTO_TEST_CASE(later_packs_cover_earlier_ones_however_they_were_saved)
{
    const std::filesystem::path game = saveZip(root / "game.jar", pack.files);
    const FileSet wrapped{{"My Pack/pack.mcmeta", "\xef\xbb\xbf{\"pack\": {\"pack_format\": 9,}, // Mine.\r\n"
                                                  R"("overlays": {"entries": [{"directory": "new", "formats": [40, 50]},
                                                      {"directory": "old", "min_format": 1, "max_format": [39, 1]}]}}})"},
                          {R"(My Pack\Assets\minecraft\textures\Stone.PNG)", plainPng(0x111111)},
                          {"My Pack/assets/minecraft/textures/dirt.png", plainPng(0x222222)},
                          {"My Pack/new/assets/minecraft/textures/dirt.png", plainPng(0x333333)},
                          {"My Pack/old/assets/minecraft/textures/dirt.png", plainPng(0x444444)}};
    const std::filesystem::path zipped = saveZip(root / "a.zip", wrapped);
    const std::filesystem::path loose = saveFolder(root / "b", PackWriter().texture("stone", plainPng(0x555555)).files);
    const std::filesystem::path mod = saveZip(root / "mod.jar", PackWriter().cube("mod:ore", plainPng(0x666666)).files);
    open({game, zipped, mod});
    BOOST_TEST(packs.failures.empty());
    BOOST_TEST(seen("stone") == 0x111111U);
    BOOST_TEST(seen("dirt") == 0x333333U);
    BOOST_TEST(seen("mod:ore") == 0x666666U);
    open({game, zipped, loose});
    BOOST_TEST(seen("stone") == 0x555555U);

    save(root / "text.zip", "hello");
    open({root / "gone.zip", root / "text.zip", saveZip(root / "bedrock.zip", {{"manifest.json", "{}"}}), game});
    BOOST_TEST_REQUIRE(packs.failures.size() == 3U);
    BOOST_TEST(mentions(packs.failures[0].message, "gone.zip: it cannot be read"));
    BOOST_TEST(mentions(packs.failures[1].message, "neither a zip"));
    BOOST_TEST(mentions(packs.failures[2].message, "Bedrock"));
    BOOST_TEST(seen("stone") == packedStone);
}

BOOST_AUTO_TEST_CASE(the_newest_installed_release_is_found)
{
    BOOST_TEST(!findInstalledGame(root));
    const std::filesystem::path versions = minecraftFolder(root) / "versions";
    saveZip(versions / "25w14a/25w14a.jar", pack.files);
    BOOST_TEST(present(findInstalledGame(root)).filename() == "25w14a.jar");
    saveZip(versions / "1.21.9/1.21.9.jar", pack.files);
    saveZip(root / (isWindows ? "AppData/Roaming" : ".local/share") /
                "PrismLauncher/libraries/com/mojang/minecraft/1.21.10/client.jar",
            pack.files);
    save(versions / "26.1/26.1.jar", "PK, but its download was cut short");
    BOOST_TEST(present(findInstalledGame(root)).filename() == "client.jar");
}

BOOST_AUTO_TEST_SUITE_END()
