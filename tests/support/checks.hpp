#pragma once

#include "edit/count.hpp"
#include "support/system.hpp"
#include "support/terrain.hpp"

#include <boost/test/unit_test.hpp>

#include <random>

namespace terrane::testing {

/// Makes a case for one system. On the other it is listed as skipped, with the reason.
inline auto onlyWhere(bool runs, const char* reason)
{
    return boost::unit_test::precondition([runs, reason](boost::unit_test::test_unit_id) {
        boost::test_tools::assertion_result result(runs);
        result.message() << reason;
        return result;
    });
}
inline auto onlyOnLinux(const char* reason)
{
    return onlyWhere(!isWindows, reason);
}
inline auto onlyOnWindows(const char* reason)
{
    return onlyWhere(isWindows, reason);
}

/// A path on Windows may be spelled with either kind of slash.
inline boost::test_tools::assertion_result mentions(std::string_view text, std::string_view part)
{
    boost::test_tools::assertion_result result(std::ranges::contains_subrange(text, part, [](char one, char other) {
        return one == other || (isWindows && std::minmax({one, other}) == std::pair('/', '\\'));
    }));
    result.message() << '"' << text << "\" lacks \"" << part << '"';
    return result;
}

template <class Value>
boost::test_tools::assertion_result failsWith(const Result<Value>& result, std::string_view part)
{
    return mentions(result ? "(it succeeded)" : result.error().message, part);
}

/// Returns the value; throws if there is none.
template <class Value>
Value present(std::optional<Value> value)
{
    if (!value)
        throwError(ErrorCode::Invalid, "a value is missing");
    return *std::move(value);
}

/// Returns the block at height `y` in the column's first pillar.
inline Block blockAt(const Column& column, int y)
{
    return column.section(chunkOf(y)).chunk().at({0, withinChunk(y), 0});
}

class SeededRandom {
public:
    explicit SeededRandom(std::uint32_t seed) : engine_(seed) {}

    /// Returns a number from `low` to `high`, inclusive.
    int between(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
    auto pick(const auto& choices) { return choices[between(0, static_cast<int>(choices.size()) - 1)]; }
    glm::ivec3 within(const Box& box)
    {
        return {between(box.min.x, box.max.x), between(box.min.y, box.max.y), between(box.min.z, box.max.z)};
    }
    Box boxWithin(const Box& bounds, int maxExtent)
    {
        const glm::ivec3 corner = within(bounds);
        return Box::between(corner, within(Box{corner, corner}.grownBy(maxExtent).clippedTo(bounds)));
    }

private:
    std::mt19937 engine_;
};

/// Holds a temporary folder, and a world path inside it that needs escaping in a shell, a URI and SQL.
struct Scratch {
    TemporaryFolder temporary{hostPaths().temporary / "terrane-tests-"};
    std::filesystem::path root = temporary.path();
    std::filesystem::path folder = root / (isWindows ? "мир 100%25 'a'#" : "мир 100%25 'a'?#");

    BlockCount count(const Box& box, unsigned threads = 2) const
    {
        const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
        const WorldState state = valueOrThrow(reader->state());
        const auto generator = start(WorldFiles(folder, state.links).locate(state.recipe));
        return valueOrThrow(countBlocks(*withCurrentLandscape(*generator, *reader), *reader, box, Executor(threads)));
    }

    std::string stateAt(glm::ivec3 voxel) const
    {
        const BlockCount counted = count({voxel, voxel});
        return std::string(counted.blocks.empty() ? Block().state() : counted.blocks.begin()->first);
    }
};

} // namespace terrane::testing
