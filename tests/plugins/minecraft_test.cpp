#include "support/saves.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(minecraft_suite, Scratch)

BOOST_AUTO_TEST_CASE(the_spawn_is_in_an_existing_chunk_when_the_players_region_is_missing)
{
    const nbt::Value level = nbt::parseText("{Data:{DataVersion:3953,Player:{Pos:[5000d,70d,5000d]}}}");
    save(folder / "level.dat", deflated(level.file(), Wrapper::Gzip));
    writeRegion(folder / "region", {nbt::parseText(R"({DataVersion:3953,xPos:0,zPos:0,Status:full,
        sections:[{Y:0b,block_states:{palette:[{Name:"minecraft:stone"}]}}]})")});
    const auto generator = start(recipeOf("minecraft", 1, {"path=" + folder.string()}));
    const glm::ivec3 feet = valueOrThrow(generator->spawn()).voxel;
    BOOST_TEST((feet.x == 8 && feet.z == 8));
}

BOOST_AUTO_TEST_SUITE_END()
