// Tests the shipped generators other than terrain, flat and void.
#include "generate/generator_check.hpp"
#include "support/checks.hpp"

#include <terrane/regions.hpp>

#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Samples the surfaces over a square around the origin, `step` metres apart.
class LandSample {
public:
    LandSample(const Generator& generator, int tilesAcross, int step)
        : side(tilesAcross * chunkSide), surfaces_(side * side)
    {
        for (int at = 0; at < tilesAcross * tilesAcross; ++at) {
            const glm::ivec2 place(at % tilesAcross, at / tilesAcross);
            const Tile tile =
                valueOrThrow(generator.tile({{place.x - tilesAcross / 2, place.y - tilesAcross / 2}, step, true}));
            for (int pillar = 0; pillar < chunkArea; ++pillar)
                surfaces_[place.x * chunkSide + pillar % chunkSide +
                          side * (place.y * chunkSide + pillar / chunkSide)] = tile.surfaces[pillar];
        }
    }

    const Surface& at(int x, int z) const { return surfaces_[x + side * z]; }
    int top(int x, int z) const { return present(std::max(at(x, z).ground, at(x, z).water)); }

    const int side;

private:
    std::vector<Surface> surfaces_;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(landscapes_suite, Scratch)

BOOST_AUTO_TEST_CASE(every_shipped_generator_passes_its_check)
{
    BOOST_TEST(shippedGenerators().all().size() == 18U);
    for (const GeneratorType& type : generatorsWithoutGame())
        for (const std::string& problem :
             checkGenerator(type, recipeOf(std::format("{}@{}", type.plugin.id, type.plugin.version), 5), Executor(2))
                 .problems)
            BOOST_ERROR(type.plugin.id << ": " << problem);
}

BOOST_AUTO_TEST_CASE(generator_output_is_pinned)
{
    valueOrThrow(World::create(folder, recipeOf("void")));
    const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    // Changed output needs a new generator version.
    for (const auto& [id, expected] : {std::pair("islands", 6243039634588150755UL),
                                       {"eroded", 14066246786852317586UL},
                                       {"eroded@1", 14066246786852317586UL},
                                       {"mesas", 1387695473065171247UL},
                                       {"archipelago", 15431629240372351508UL},
                                       {"highlands", 8224544823742956788UL}}) {
        const auto generator = start(recipeOf(id, 42));
        std::uint64_t sum = 0;
        for (int place = 0; place < 30; ++place) {
            const glm::ivec3 corner(place < 20 ? place * 313 : worldReach - place * 297, -64, place * -189);
            sum +=
                valueOrThrow(countBlocks(*generator, *reader, {corner, corner + glm::ivec3(40, 383, 40)}, Executor(3)))
                    .digest;
        }
        BOOST_TEST(sum == expected, id << " gives " << sum);
    }
}

BOOST_AUTO_TEST_CASE(generators_cope_with_extreme_settings_and_odd_heights)
{
    for (const char* id : {"islands", "eroded", "mesas", "archipelago", "highlands"})
        for (const HeightRange height : {HeightRange{0, 0}, HeightRange{-2016, 2015}})
            for (const auto end : {&SettingSpec::minimum, &SettingSpec::maximum}) {
                std::vector<std::string> settings;
                for (const SettingSpec& spec : valueOrThrow(shippedGenerators().named(id)).settings)
                    if (spec.type != SettingType::Toggle)
                        settings.push_back(std::format("{}={}", spec.key, spec.*end));
                const auto generator = start(recipeOf(id, 2, settings, height));
                BOOST_TEST((generator->spawn() && generator->tile({{-1, 0}, 32, true})), id);
            }
}

BOOST_AUTO_TEST_CASE(islands_float_and_overhang_and_the_spawn_is_on_one)
{
    const auto generator = start(recipeOf("islands", 3, {"sea=off", "trees=0"}));
    const glm::ivec3 spawn = valueOrThrow(generator->spawn()).voxel;
    BOOST_TEST(!valueOrThrow(generator->tile({columnOf(spawn)}))
                    .at({withinChunk(spawn.x), spawn.y - 1, withinChunk(spawn.z)})
                    .isAir());

    std::array<int, 3> byPieces{};
    for (int at = 0; at < 16; ++at) {
        const Tile tile = valueOrThrow(generator->tile({{at % 4 - 1, at / 4 - 1}, 16, true}));
        for (int pillar = 0; pillar < chunkArea; ++pillar) {
            const auto solid = [&](int y) { return !tile.at({pillar % chunkSide, y, pillar / chunkSide}).isAir(); };
            BOOST_TEST_REQUIRE(!solid(-64));
            const auto pieces =
                std::ranges::count_if(std::views::iota(-63, 320), [&](int y) { return solid(y) && !solid(y - 1); });
            ++byPieces[std::min<std::size_t>(pieces, 2)];
        }
    }
    BOOST_TEST((byPieces[0] > 4000 && byPieces[1] > 1500 && byPieces[2] > 200), std::format("{}", byPieces));
}

BOOST_AUTO_TEST_CASE(distant_eroded_land_is_sketched_close_to_the_real_one)
{
    const auto exact = start(recipeOf("eroded@1", 4));
    const auto sketching = start(recipeOf("eroded", 4));
    for (const int step : {32, 64}) {
        std::vector<int> errors;
        for (int at = 0; at < 4; ++at) {
            const TileRequest request{{at % 2, at / 2}, step, true};
            const Tile real = valueOrThrow(exact->tile(request));
            const Tile shown = valueOrThrow(sketching->tile(request));
            for (const auto& [one, other] : std::views::zip(real.surfaces, shown.surfaces))
                errors.push_back(std::abs(present(one.ground) - present(other.ground)));
        }
        std::ranges::sort(errors);
        if (step == 32)
            BOOST_TEST(errors.back() == 0);
        else
            BOOST_TEST(errors[errors.size() * 95 / 100] <= present(sketching->declarations().farTolerance));
    }
}

BOOST_AUTO_TEST_CASE(eroded_land_drains_to_the_sea_through_rivers_and_lakes_without_a_seam)
{
    constexpr int sea = 62;
    const LandSample land(*start(recipeOf("eroded", 1, {"trees=0"})), 48, 4);
    int dry = 0;
    int lake = 0;
    int stream = 0;
    int walls = 0;
    int steepest = 0;
    for (int z = 3; z < land.side - 3; ++z)
        for (int x = 3; x < land.side - 3; ++x) {
            const Surface& here = land.at(x, z);
            steepest = std::max({steepest, std::abs(land.top(x, z) - land.top(x + 1, z)),
                                 std::abs(land.top(x, z) - land.top(x, z + 1))});
            dry += here.water ? 0 : 1;
            if (here.water <= sea)
                continue;
            const bool wide = land.at(x - 3, z).water == here.water && land.at(x + 3, z).water == here.water &&
                              land.at(x, z - 3).water == here.water && land.at(x, z + 3).water == here.water;
            ++(wide ? lake : stream);
            walls += land.top(x + 1, z) < land.top(x, z) - 4 ? 1 : 0;
        }
    BOOST_TEST((lake > dry / 500 && stream > dry / 200), lake << " of lake and " << stream << " of stream to " << dry);
    BOOST_TEST(walls < stream / 200);
    BOOST_TEST(steepest < 20);

    // Rain that falls anywhere reaches water by going downhill, over bumps of a few metres at most.
    SeededRandom rng(2);
    for (int drop = 0; drop < 300; ++drop) {
        const glm::ivec3 start = rng.within({{400, 0, 400}, {land.side - 400, 0, land.side - 400}});
        std::set<std::tuple<int, int, int>> shore{{land.top(start.x, start.z), start.x, start.z}};
        std::set<std::pair<int, int>> seen;
        for (int lowest = 1000;;) {
            const auto [height, x, z] = shore.extract(shore.begin()).value();
            lowest = std::min(lowest, height);
            BOOST_TEST_REQUIRE(height - lowest <= 5, "a pit at " << x << ", " << z);
            if (land.at(x, z).water)
                break;
            for (int around = 0; around < 9; ++around)
                if (const std::pair next(x + around % 3 - 1, z + around / 3 - 1); seen.insert(next).second)
                    shore.emplace(land.top(next.first, next.second), next.first, next.second);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_region_is_computed_once_for_all_threads_and_again_after_a_failure_or_eviction)
{
    const sdk::Regions<int> regions(3);
    std::atomic<int> computed = 0;
    const auto get = [&](int x) {
        return *regions.get(x, 0, nullptr, [&](const auto&) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            if (++computed == 1)
                throwError(ErrorCode::Invalid, "not yet");
            return 10 * x;
        });
    };
    BOOST_TEST(failsWith(attempt([&] { get(0); }), "not yet"));
    std::atomic<int> sum = 0;
    valueOrThrow(parallelFor(30, Executor(8), [&](std::size_t at) { sum += get(static_cast<int>(at % 3)); }));
    BOOST_TEST((sum == 300 && computed == 4));
    for (const int x : {0, 2, 1, 3, 2, 1})
        get(x);
    BOOST_TEST(computed == 5);
    BOOST_TEST((get(0) == 0 && computed == 6));
}

BOOST_AUTO_TEST_SUITE_END()
