#include "base/text.hpp"
#include "edit/fill.hpp"
#include "hosting/hot_reloader.hpp"
#include "script/script.hpp"
#include "session/session.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/shaped_world.hpp"
#include "world/check.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Runs a long random session, in which no step waits for the previous one.
struct Soak : Scratch {
    static constexpr int stepsInRound = 150;

    struct Usage {
        std::size_t mebibytes, descriptors, threads, meshes;
    };

    std::filesystem::path plugins = root / "plugins";
    SeededRandom rng{parseNumber<std::uint32_t>(environmentVariable("TERRANE_SOAK_SEED")).value_or(0)};
    /// Damage has its own rng, since the number of records depends on timing.
    SeededRandom damageDice{1};
    Focus focus{.position = {0, 120, 0}, .distance = 4000, .detail = 60, .voxelReach = 128};
    glm::dvec3 velocity{};
    int builds = 0, scriptRuns = 0;
    std::set<std::tuple<int, int, int, int>> meshes;
    std::mutex mutex;
    std::vector<std::string> failures;
    std::optional<PluginHost> host;
    Plugins scriptPlugins;
    std::unique_ptr<Session> session;
    std::optional<HotReloader> reloader;

    Soak()
    {
        rebuild();
        PluginHost& found = host.emplace(std::array{plugins, shippedFolder()}, hostPaths());
        scriptPlugins = found.plugins();
        const auto failed = [this](const Error& error) {
            const std::scoped_lock lock(mutex);
            failures.push_back(error.message);
        };
        session = valueOrThrow(Session::start(valueOrThrow(World::create(folder, recipeOf("terrain"))), found.plugins(),
                                              Executor(3), {[] {}, failed}));
        reloader.emplace(
            found, [this](const Plugins& fresh) { session->setPlugins(fresh); }, [](const BuildReport&) {});
    }

    void rebuild()
    {
        save(plugins / ".next", evolvingBuild(rng.pick(std::array{"First", "Second"})) + std::to_string(++builds));
        rename(plugins / ".next", plugins / "evolving" LIBRARY_EXTENSION);
    }

    glm::ivec3 nearby() { return rng.within(Box{focus.position, focus.position}.grownBy(90)); }

    void edit()
    {
        const Mix mix = valueOrThrow(
            Mix::parse(rng.pick(std::array{"air", "bricks", "water", "glowstone", "50% stone, 50% glass"})));
        session->apply(fillShape("Sphere", Shape::sphere(nearby(), rng.between(0, 20)), mix), {});
    }

    void shapeLand()
    {
        const glm::ivec3 at = nearby();
        const auto kind = rng.pick(std::array{raiseBrush, flattenBrush});
        session->submit([stroke = dab(kind, {at.x, at.z}, rng.between(8, 900), rng.between(20, 90))](
                            const EditContext& context) { return applySweep(context, {stroke}); });
    }

    /// The script adds a layer or a feature of each kind in turn, and writes some blocks.
    void runFinishingScript()
    {
        const glm::ivec3 at = nearby();
        const ScriptRequest request{SOURCE_FOLDER "/tests/fixtures/scripts/finish.lua",
                                    {std::format("turn={}", ++scriptRuns)},
                                    Box{at, at}.grownBy(rng.between(10, 80))};
        session->submit(
            [this, request](const EditContext& context) { return runScript(context, scriptPlugins, request); });
    }

    void undoOrRedo()
    {
        session->submit([steps = rng.between(-5, 3)](const EditContext& context) {
            return context.world.travelTo(context.world.state().history.current + steps);
        });
    }

    void changeGenerator(std::string id)
    {
        session->submit([request = RecipeRequest{std::move(id), std::to_string(rng.between(1, 3)), {}}](
                            const EditContext& context) -> Result<Change> {
            if (request.generator != "evolving")
                return changeRecipe(context.world, request, shippedGenerators());
            return context.world.perform("Recipe",
                                         [](Action& action) { action.setRecipe({"evolving", 1, 1, {}, {}}); });
        });
    }

    void damageCache()
    {
        std::error_code gone;
        for (const auto& generator : std::filesystem::directory_iterator(folder / "lod_cache", gone))
            for (const auto& record : std::filesystem::directory_iterator(generator, gone))
                if (damageDice.between(0, 20) == 0)
                    std::fstream(record.path(), std::ios::in | std::ios::out).seekp(damageDice.between(0, 400))
                        << "rot";
    }

    void take(std::span<const MeshUpdate> updates)
    {
        for (const MeshUpdate& update : updates)
            if (update.mesh.quads.empty())
                meshes.erase(update.key());
            else
                meshes.insert(update.key());
    }

    void step()
    {
        switch (rng.between(0, 39)) {
        case 0: changeGenerator(rng.pick(std::array{"terrain", "evolving", "evolving", "mesas", "islands"})); break;
        case 1: rebuild(); break;
        case 2: damageCache(); break;
        case 3: shapeLand(); break;
        case 4: velocity = {rng.between(-40, 40), 0, rng.between(-40, 40)}; break;
        case 5:
        case 6: undoOrRedo(); break;
        case 7: runFinishingScript(); break;
        default:
            if (rng.between(0, 4) == 0)
                edit();
        }
        focus.position += velocity;
        session->streamer().setFocus(focus);
        for (int batch = 0; batch < 10 && session->streamer().waitForUpdates(); ++batch)
            take(session->streamer().takeUpdates(1 << 20));
    }

    /// Each round ends at rest on the same generator, so that rounds can be compared.
    Usage round()
    {
        for (int count = 0; count < stepsInRound; ++count)
            step();
        changeGenerator("flat");
        BOOST_TEST_REQUIRE(eventually([this] { return session->pending() == 0; }));
        while (session->streamer().waitForUpdates())
            take(session->streamer().takeUpdates(1 << 20));
        BOOST_TEST(!session->streamer().status().problem);
        BOOST_TEST(eventually([] { return childrenOf().empty(); }));
        session->cache()->maintain(TERRANE_CACHE_FLUSH);
        return {heldBytes() >> 20, openFileCount(), threadCount(), meshes.size()};
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(soak_suite, Soak)

BOOST_AUTO_TEST_CASE(flight_edits_layers_scripts_undo_recipes_reloads_and_cache_damage_leave_a_valid_world)
{
    const auto end = std::chrono::steady_clock::now() +
                     std::chrono::minutes(parseNumber<int>(environmentVariable("TERRANE_SOAK_MINUTES")).value_or(0));
    std::vector<Usage> rounds;
    while (rounds.size() < 6 || std::chrono::steady_clock::now() < end) {
        const auto [mebibytes, descriptors, threads, meshCount] = rounds.emplace_back(round());
        BOOST_TEST_MESSAGE(
            std::format("{} MiB, {} descriptors, {} threads, {} meshes", mebibytes, descriptors, threads, meshCount));
    }
    const std::span early = std::span(rounds).first(rounds.size() / 2);
    const std::span late = std::span(rounds).last(rounds.size() / 3);
    // Take the least of the late rounds, since something may be caught in the middle of closing.
    const auto floorOf = [&](std::size_t Usage::* part) { return std::ranges::min(late, {}, part).*part; };
    const auto peakOf = [&](std::size_t Usage::* part) { return std::ranges::max(early, {}, part).*part; };
    BOOST_TEST(floorOf(&Usage::mebibytes) <= peakOf(&Usage::mebibytes) + 32);
    BOOST_TEST(floorOf(&Usage::descriptors) <= peakOf(&Usage::descriptors));
    BOOST_TEST(floorOf(&Usage::threads) <= peakOf(&Usage::threads));
    BOOST_TEST(floorOf(&Usage::meshes) <= 2 * peakOf(&Usage::meshes));

    BOOST_TEST(scriptRuns >= 9);
    reloader.reset();
    session.reset();
    BOOST_TEST(failures == std::vector<std::string>(), boost::test_tools::per_element());
    BOOST_TEST(checkWorld(folder) == std::vector<std::string>(), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
