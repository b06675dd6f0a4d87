#include "light/light.hpp"
#include "support/plain_voxels.hpp"

#include <set>

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(light_suite)

BOOST_AUTO_TEST_CASE(it_equals_a_flood_fill_of_single_voxels)
{
    const auto lighter = std::make_unique<Lighter>();
    std::set<int> skyLevels;
    std::set<int> lampLevels;
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        const PlainVoxels plain(seed);
        const Neighbourhood around = plain.neighbourhood();
        for (int chunkY = 0; chunkY < 3; ++chunkY) {
            const ChunkLight& light = lighter->light(around, chunkY);
            int wrong = 0;
            forEachIn(Box::ofChunk({0, 0, 0}).grownBy(1), [&](glm::ivec3 local) {
                const glm::ivec3 at = local + glm::ivec3(0, chunkY * chunkSide, 0);
                wrong +=
                    static_cast<int>(light.sky.at(local) != plain.sky(at) || light.block.at(local) != plain.lamp(at));
                skyLevels.insert(plain.sky(at));
                lampLevels.insert(plain.lamp(at));
            });
            BOOST_TEST(wrong == 0, "seed " << seed << ", chunk " << chunkY << ": " << wrong << " voxels");
        }
    }
    BOOST_TEST(skyLevels.size() == 16U);
    BOOST_TEST(lampLevels.size() >= 15U);
}

BOOST_AUTO_TEST_CASE(the_fast_paths_for_open_sky_and_deep_caves_give_the_right_light)
{
    const Block stone = block("stone");
    const auto column =
        columnFrom({0, 0}, 0, 4, [&](glm::ivec3 at) { return at.y < 80 && at.y != 9 ? stone : Block(); });
    const Neighbourhood around = Neighbourhood::around({0, 0}, [&](ColumnPos) -> const auto& { return column; });
    const auto lighter = std::make_unique<Lighter>();
    BOOST_TEST(lighter->light(around, 3).sky.at({-1, -1, 32}) == 15);
    BOOST_TEST(lighter->light(around, 0).sky.at({5, 9, 5}) == 0);
}

BOOST_AUTO_TEST_SUITE_END()
