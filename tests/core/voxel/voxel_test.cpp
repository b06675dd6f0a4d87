#include "support/plain_voxels.hpp"
#include "voxel/chunk_builder.hpp"
#include "voxel/raycast.hpp"
#include "world/chunk_codec.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(voxel_suite)

BOOST_AUTO_TEST_CASE(states_as_people_type_them_are_one_block)
{
    const Block stairs = block("minecraft:oak_stairs[facing=east,half=top]");
    for (const char* typed :
         {"oak_stairs[half=top,facing=east]", " Minecraft:OAK_STAIRS [ Half = Top, facing=east ]\r\n"})
        BOOST_TEST((block(typed) == stairs));
    BOOST_TEST(stairs.name() == "minecraft:oak_stairs");
    BOOST_TEST(block("#FF9900").state() == "color:#ff9900");
    BOOST_TEST(block("stone[]").state() == "minecraft:stone");
    BOOST_TEST(block("Мод:Камень[B=1,A=X]").state() == "Мод:Камень[A=X,B=1]");
    BOOST_TEST((block("air") == Block()));
}

BOOST_AUTO_TEST_CASE(malformed_states_are_refused_with_the_reason)
{
    BOOST_TEST(failsWith(Block::parse("oak planks"), "no spaces"));
    BOOST_TEST(failsWith(Block::parse(""), "is not a block"));
    BOOST_TEST(failsWith(Block::parse("stone[a=b"), "do not end with ]"));
    BOOST_TEST(failsWith(Block::parse("stone[a]"), "facing=east"));
    BOOST_TEST(failsWith(Block::parse("stone[a=1,a=2]"), "twice"));
    BOOST_TEST(failsWith(Block::parse("color:#ff99"), "#ff9900"));
    BOOST_TEST(failsWith(Block::parse(std::string(600, 'a')), "at most 512"));
}

BOOST_AUTO_TEST_CASE(unknown_blocks_get_a_colour_of_their_own)
{
    const BlockLooks looks;
    BOOST_TEST(looks.of(block("color:#ff9900")).colour == 0xff9900U);
    BOOST_TEST(looks.of(block("mod:a")).colour != looks.of(block("mod:b")).colour);
    BOOST_TEST(looks.of(block("mod:a")).colour == looks.of(block("mod:a[lit=true]")).colour);
    BOOST_TEST((looks.of(block("cave_air")).form == Form::Empty));
}

BOOST_AUTO_TEST_CASE(chunks_match_a_plain_array_through_edits_and_storage)
{
    const Box whole = Box::ofChunk({0, 0, 0});
    for (const int kinds : {1, 2, 3, 17, 300, 5000}) {
        SeededRandom rng(kinds);
        Grid<Block> expected(whole);
        ChunkBuilder builder;
        for (int edit = 0; edit < 40 + kinds; ++edit) {
            const Box box = rng.boxWithin(whole, edit < 40 ? 20 : 1);
            const Block written = block(std::format("color:#{:06x}", rng.between(1, kinds)));
            builder.fill(box, written);
            forEachIn(box, [&](glm::ivec3 at) { expected[at] = written; });
        }
        const Chunk chunk = std::move(builder).finish();
        const Chunk stored = valueOrThrow(decodePatch(encodePatch({chunk}))).blocks;
        const Section section(chunk, {});
        int wrong = 0;
        forEachIn(whole, [&](glm::ivec3 at) {
            const bool opaque = (section.bits(Form::Opaque)[pillarAt(at.x, at.z)] >> at.y & 1) != 0;
            wrong += static_cast<int>(chunk.at(at) != expected[at] || stored.at(at) != expected[at] ||
                                      opaque != (expected[at] != Block()));
        });
        BOOST_TEST(wrong == 0);
        BOOST_TEST(
            (encodePatch({chunk}) == encodePatch({chunkFrom({0, 0, 0}, [&](glm::ivec3 at) { return expected[at]; })})));
    }
}

BOOST_AUTO_TEST_CASE(a_uniform_chunk_has_no_planes_however_it_was_written)
{
    const Chunk chunk = chunkFrom({0, 0, 0}, [stone = block("stone")](glm::ivec3) { return stone; });
    BOOST_TEST(chunk.isUniform());
    BOOST_TEST(encodePatch({chunk}).size() < 32U);
}

BOOST_AUTO_TEST_CASE(every_truncation_of_a_stored_chunk_is_refused)
{
    ChunkBuilder builder{Chunk(Block::unwritten())};
    builder.fill({{1, 2, 3}, {9, 9, 9}}, block("stone"));
    builder.fill({{4, 4, 4}, {5, 5, 5}}, Block());
    const auto stored = encodePatch({std::move(builder).finish()});
    BOOST_TEST((valueOrThrow(decodePatch(stored)).blocks.at({0, 0, 0}) == Block::unwritten()));
    for (auto end = stored.begin(); end != stored.end(); ++end)
        BOOST_TEST(!decodePatch(std::vector(stored.begin(), end)).has_value());
}

BOOST_AUTO_TEST_CASE(rays_hit_the_first_face_and_leave_what_they_start_in)
{
    const Block stone = block("stone");
    const Block water = block("water");
    const auto column = columnFrom({0, 0}, 0, 1, [&](glm::ivec3 at) {
        if (at.y < 4 || at.x == 20)
            return stone;
        return at.y < 10 ? water : Block();
    });
    const auto cast = [&](glm::dvec3 origin, glm::dvec3 direction) {
        return castRay({origin, direction}, 500,
                       [&](ColumnPos at) { return at == ColumnPos{-1, 0} ? column : nullptr; });
    };
    const RayHit sea = present(cast({-30.5, 200, 1.5}, {0, -1, 0}));
    BOOST_TEST((sea.voxel == glm::ivec3(-31, 9, 1) && sea.normal == glm::ivec3(0, 1, 0) && sea.block == water));
    BOOST_TEST(present(cast({-30.5, 8, 1.5}, {0, -1, 0})).voxel.y == 3);
    BOOST_TEST((present(cast({-1, 20.5, 1.5}, {-1, 0, 0})).normal == glm::ivec3(1, 0, 0)));
    BOOST_TEST(!cast({-30.5, 20, 1.5}, {0, 1, 0}).has_value());
    BOOST_TEST(!cast({-30.5, 20, 1.5}, {0, 0, 1}).has_value());
}

BOOST_AUTO_TEST_SUITE_END()
