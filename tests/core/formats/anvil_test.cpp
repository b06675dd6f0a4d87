#include "support/saves.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(anvil_suite, Scratch)

BOOST_AUTO_TEST_CASE(inflating_an_absent_chunk_gives_not_found)
{
    writeRegion(root, {nbt::parseText("{DataVersion:3953}")});
    RegionFile region(root / "r.0.0.mca");
    std::string buffer;
    BOOST_TEST(!region.inflate(0, buffer).empty());
    BOOST_TEST((present(errorOf(attempt([&] { region.inflate(1, buffer); }))).code == ErrorCode::NotFound));
}

BOOST_AUTO_TEST_CASE(a_biome_palette_that_is_an_array_is_reported_as_damage)
{
    for (const char* palette : {"[B;1b]", "[I;1,2]", "[L;1L]"}) {
        BOOST_TEST_INFO_SCOPE(palette);
        const std::string bytes =
            nbt::parseText(std::format("{{sections:[{{Y:0b,biomes:{{palette:{},data:[L;1L]}}}}]}}", palette)).file();
        const AnvilChunk chunk(bytes);
        BOOST_TEST((present(errorOf(attempt([&] { chunk.biomesIn(0); }))).code == ErrorCode::Damaged));
        BOOST_TEST(failsWith(attempt([&] { chunk.biomeIdsIn(0); }), "palette of biomes is not a list"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
