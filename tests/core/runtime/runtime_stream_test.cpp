#include "support/flat_world.hpp"
#include "support/game.hpp"

#include <glm/geometric.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Keeps what a game would have on screen.
class GameScreen {
public:
    struct Shown {
        Area area;
        int level;
        std::uint32_t indices;
    };
    std::map<std::uint64_t, Shown> squares;
    std::vector<std::string> failures;
    int updates = 0;
    /// It is called after each update.
    std::function<void()> check = [] {};

    explicit GameScreen(const GameWorld& world, std::uint64_t budget = 0, std::uint32_t flags = 0)
    {
        const TerraneStreamOptions options{sizeof(options), flags, budget};
        requireOk(terrane_stream_open(world.get(), &options, std::out_ptr(stream_)));
    }

    TerraneStream* get() const { return stream_.get(); }

    void look(std::uint64_t id, glm::dvec2 from, float blocks, float far = 0) const
    {
        const TerraneViewer viewer{sizeof(viewer), from.x, from.y, blocks, far};
        requireOk(terrane_stream_set_viewer(get(), id, &viewer));
    }

    TerraneStreamInfo info() const
    {
        TerraneStreamInfo result{sizeof(result), 0, 0, false};
        requireOk(terrane_stream_get_info(get(), &result));
        return result;
    }

    void takeAll()
    {
        BOOST_TEST_REQUIRE(eventually([this] {
            while (TerraneUpdate* update = terrane_stream_next(get())) {
                apply(*update);
                terrane_free_update(update);
            }
            return info().waiting == 0;
        }));
    }

    /// Returns the levels of the squares that cover a place.
    std::vector<int> levelsAt(glm::ivec2 place) const
    {
        std::vector<int> levels;
        for (const Shown& shown : squares | std::views::values)
            if (shown.area.touches({place, place}))
                levels.push_back(shown.level);
        return levels;
    }

private:
    void apply(const TerraneUpdate& update)
    {
        if (update.kind == TERRANE_UPDATE_SHOW)
            squares[update.key] = {fromAbi(update.area), update.level, update.mesh ? update.mesh->index_count : 0};
        else if (update.kind == TERRANE_UPDATE_REMOVE)
            BOOST_TEST((squares.erase(update.key) == 1U || !failures.empty()));
        else
            failures.emplace_back(update.message);
        ++updates;
        check();
    }

    std::unique_ptr<TerraneStream, void (*)(TerraneStream*)> stream_{nullptr, terrane_stream_close};
};

bool isOnlyBlocks(const std::vector<int>& levels)
{
    return levels == std::vector<int>{TERRANE_BLOCK_LEVEL};
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_stream_suite, FlatWorld)

BOOST_AUTO_TEST_CASE(moving_viewers_have_their_land_once_and_never_a_hole_in_it)
{
    const GameWorld game(folder);
    GameScreen screen(game);
    SeededRandom random(5);
    std::array<glm::dvec2, 2> places{{{0, 0}, {-900, 300}}};
    std::vector<glm::ivec2> probes;
    for (int round = 0; round < 6; ++round) {
        for (std::size_t id = 0; id < places.size(); ++id)
            screen.look(id, places[id] += glm::dvec2(random.between(-70, 70), random.between(-70, 70)), 80, 1200);
        screen.takeAll();
        for (int probe = 0; probe < 300; ++probe) {
            const glm::ivec2 place(random.between(-2600, 1700) / (1 + probe % 3 * 6),
                                   random.between(-1700, 2000) / (1 + probe % 3 * 6));
            const double gap =
                std::min(glm::distance(places[0], glm::dvec2(place)), glm::distance(places[1], glm::dvec2(place)));
            const std::vector<int> levels = screen.levelsAt(place);
            BOOST_TEST(levels.size() <= 1U);
            BOOST_TEST((gap >= 1199 || levels.size() == 1U));
            BOOST_TEST((gap >= 79 ? gap < 140 || !isOnlyBlocks(levels) : isOnlyBlocks(levels)));
            if (round == 0 && gap < 300 && probes.size() < 40)
                probes.push_back(place);
        }
        screen.check = [&] {
            BOOST_TEST(std::ranges::none_of(probes, [&](glm::ivec2 place) { return screen.levelsAt(place).empty(); }));
        };
    }
    BOOST_TEST(probes.size() == 40U);
    screen.check = [] {};
    for (std::size_t id = 0; id < places.size(); ++id)
        requireOk(terrane_stream_set_viewer(screen.get(), id, nullptr));
    screen.takeAll();
    BOOST_TEST(screen.squares.empty());
    BOOST_TEST(screen.info().held_bytes == 0U);
}

BOOST_AUTO_TEST_CASE(a_small_budget_keeps_the_nearest_blocks_and_waits_for_the_game)
{
    constexpr std::uint64_t budget = 8 << 20;
    const GameWorld game("terrain", nullptr);
    GameScreen screen(game, budget);
    screen.look(0, {0, 0}, 1024);
    // Each of the two threads may add one square, which is about a mebibyte here.
    screen.check = [&] { BOOST_TEST(screen.info().held_bytes < budget + (3 << 20)); };
    BOOST_TEST(eventually([&] { return screen.info().held_bytes >= budget / 4; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    BOOST_TEST(screen.info().held_bytes < budget / 4 + (4 << 20));
    screen.takeAll();
    BOOST_TEST(screen.info().is_over_budget);
    BOOST_TEST(screen.info().held_bytes <= budget);
    BOOST_TEST(isOnlyBlocks(screen.levelsAt({60, 0})));
    BOOST_TEST(screen.levelsAt({600, 0}).empty());

    const Box near{{-40, 50, -3}, {40, 130, 3}};
    std::vector<TerraneBlockId> blocks(near.volume());
    requireOk(terrane_stream_read_blocks(screen.get(), inAbi(near), blocks.data(), blocks.size()));
    BOOST_TEST((blocks == game.blocksIn(near)));
    BOOST_TEST(terrane_stream_read_blocks(screen.get(), inAbi(near.movedBy({600, 0, 0})), blocks.data(),
                                          blocks.size()) == TERRANE_ERROR_NOT_LOADED);
}

BOOST_AUTO_TEST_CASE(an_edit_replaces_only_the_squares_that_it_reaches)
{
    const GameWorld game(folder, gameOptions(TERRANE_OPEN_FOLLOW));
    GameScreen screen(game);
    screen.look(0, {16, 16}, 90);
    screen.takeAll();
    const auto indicesOnScreen = [&] {
        return std::ranges::fold_left(
            screen.squares | std::views::values | std::views::transform(&GameScreen::Shown::indices), 0U, std::plus());
    };
    const unsigned before = indicesOnScreen();
    screen.updates = 0;
    fill({{5, 200, 5}, {5, 200, 5}}, "glass");
    game.awaitEvents();
    screen.takeAll();
    BOOST_TEST(screen.updates == 9);
    BOOST_TEST(indicesOnScreen() == before + 36);
    TerraneBlockId id = 0;
    requireOk(terrane_stream_read_blocks(screen.get(), {5, 200, 5, 5, 200, 5}, &id, 1));
    BOOST_TEST(game.stateOf(id) == "minecraft:glass");
}

BOOST_AUTO_TEST_CASE(a_failed_square_is_reported_and_a_stuck_one_holds_up_no_call)
{
    const GameWorld failing("wayward", "fault=throw");
    GameScreen server(failing, 0, TERRANE_STREAM_BLOCKS_ONLY);
    server.look(0, {16, 16}, 14, 500);
    server.takeAll();
    BOOST_TEST_REQUIRE(server.failures.size() == 1U);
    BOOST_TEST(mentions(server.failures.front(), "out of rock"));
    BOOST_TEST(server.squares.size() == 4U);
    requireOk(terrane_stream_set_viewer(server.get(), 0, nullptr));
    server.takeAll();

    const GameWorld stalling("wayward", "fault=stall");
    const GameScreen screen(stalling);
    for (int frame = 0; frame < 50; ++frame) {
        screen.look(0, {10 * frame, 0}, 64);
        BOOST_TEST(terrane_stream_next(screen.get()) == nullptr);
        BOOST_TEST(screen.info().waiting > 0U);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

BOOST_AUTO_TEST_SUITE_END()
