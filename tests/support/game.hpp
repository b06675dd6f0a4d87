#pragma once

// Uses libterrane as a game would, through its C header alone.

#include "support/checks.hpp"
#include "support/files.hpp"

#include <terrane/runtime.h>

namespace terrane::testing {

inline void requireOk(TerraneStatus status)
{
    if (status != TERRANE_OK)
        throwError(ErrorCode::Invalid, "status {}: {}", static_cast<int>(status), terrane_error_message());
}

inline boost::test_tools::assertion_result isRefused(TerraneStatus status, TerraneStatus expected,
                                                     std::string_view cause)
{
    return mentions(status == expected ? terrane_error_message() : std::format("(status {})", static_cast<int>(status)),
                    cause);
}

inline TerraneBox inAbi(const Box& box)
{
    return {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
}
inline Area fromAbi(const TerraneArea& area)
{
    return {{area.min_x, area.min_z}, {area.max_x, area.max_z}};
}

inline TerraneOptions gameOptions(std::uint32_t flags = 0, std::uint32_t isolation = TERRANE_ISOLATE_OTHERS)
{
    static constexpr std::array<const char*, 2> folders{FIXTURE_FOLDER "/good", nullptr};
    return {sizeof(TerraneOptions), flags, isolation, 3, 0, folders.data(), nullptr};
}

class GameWorld {
public:
    explicit GameWorld(const std::filesystem::path& folder, const TerraneOptions& options = gameOptions())
    {
        requireOk(terrane_open(folder.string().c_str(), &options, std::out_ptr(world_)));
    }
    GameWorld(const char* generator, const char* setting, const TerraneOptions& options = gameOptions())
    {
        const std::array<const char*, 2> settings{setting, nullptr};
        const TerraneRecipe recipe{sizeof(recipe), generator, "1", settings.data(), 0, 0};
        requireOk(terrane_open_recipe(&recipe, &options, std::out_ptr(world_)));
    }

    TerraneWorld* get() const { return world_.get(); }
    std::string_view stateOf(TerraneBlockId id) const { return terrane_block_info(get(), id)->state; }

    std::vector<TerraneBlockId> blocksIn(const Box& box) const
    {
        std::vector<TerraneBlockId> blocks(box.volume());
        requireOk(terrane_read_blocks(get(), inAbi(box), blocks.data(), blocks.size(), nullptr));
        return blocks;
    }
    std::string_view stateAt(glm::ivec3 voxel) const { return stateOf(blocksIn({voxel, voxel}).front()); }

    /// Waits for an event, and returns it with all that have come by then.
    std::vector<TerraneEvent> awaitEvents() const
    {
        std::vector<TerraneEvent> events;
        TerraneEvent event{sizeof(event), 0, {}, nullptr};
        BOOST_TEST_REQUIRE(eventually([&] { return terrane_poll(get(), &event); }));
        for (events.push_back(event); terrane_poll(get(), &event);)
            events.push_back(event);
        return events;
    }

private:
    std::unique_ptr<TerraneWorld, void (*)(TerraneWorld*)> world_{nullptr, terrane_close};
};

} // namespace terrane::testing
