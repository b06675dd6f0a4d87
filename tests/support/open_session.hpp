#pragma once

#include "session/session.hpp"
#include "support/files.hpp"
#include "support/shaped_world.hpp"

namespace terrane::testing {

/// Holds the meshes that a renderer would have.
struct Screen {
    std::map<std::tuple<int, int, int, int>, ChunkMesh> meshes;

    /// Applies updates until the streamer is idle, and returns their count.
    std::size_t catchUp(Streamer& streamer)
    {
        std::size_t count = 0;
        while (streamer.waitForUpdates())
            count += take(streamer.takeUpdates(1 << 20));
        return count;
    }

    std::size_t take(std::vector<MeshUpdate> updates)
    {
        for (MeshUpdate& update : updates) {
            const auto key = update.key();
            meshes.erase(key);
            if (!update.mesh.quads.empty())
                meshes.emplace(key, std::move(update.mesh));
        }
        return updates.size();
    }
};

struct OpenSession : Scratch {
    Focus focus{.position = {16, 80, 16}, .distance = 40};
    GeneratorCatalogue catalogue = shippedGenerators();
    std::vector<std::string> failures;
    std::unique_ptr<Session> session;
    Screen screen;

    void open(const Recipe& recipe)
    {
        session = valueOrThrow(Session::start(
            valueOrThrow(World::create(folder, recipe)), {catalogue, shippedPlugins().cacheBackends(), {}, hostPaths()},
            Executor(3), {[] {}, [this](const Error& error) { failures.push_back(error.message); }}));
        session->streamer().setFocus(focus);
    }

    void fill(const Box& box, std::string_view state) const
    {
        session->submit(
            [box, written = block(state)](const EditContext& context) { return fillBox(context.world, box, written); });
    }

    void awaitWrites() const
    {
        while (session->pending() > 0)
            std::this_thread::yield();
    }

    std::size_t settle()
    {
        awaitWrites();
        return screen.catchUp(session->streamer());
    }

    /// Returns whether the screen matches what a new streamer produces.
    bool matchesFreshStart()
    {
        settle();
        Streamer fresh(session->snapshot().generator,
                       valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)), Executor(1));
        fresh.setFocus(focus);
        Screen expected;
        expected.catchUp(fresh);
        return !expected.meshes.empty() && screen.meshes == expected.meshes;
    }

    void addFixtures()
    {
        const PluginHost host(std::array<std::filesystem::path, 1>{FIXTURE_FOLDER "/good"}, hostPaths());
        catalogue.add(valueOrThrow(host.generators().named("wayward")));
    }
};

} // namespace terrane::testing
