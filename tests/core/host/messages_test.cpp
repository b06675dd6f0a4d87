#include "host/messages.hpp"
#include "support/checks.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

template <class Value>
Result<Value> roundTrip(const Value& sent, Value received = {}, std::size_t lostBytes = 0)
{
    std::vector<std::byte> buffer(1 << 20);
    WireWriter out(buffer); // NOLINT(misc-const-correctness): Writing changes it.
    out(sent);
    WireReader::BlockCache blocks;
    return attempt([&] {
        WireReader(std::span(buffer).first(out.size() - lostBytes), blocks)(received);
        return received;
    });
}

} // namespace

BOOST_AUTO_TEST_SUITE(messages_suite)

BOOST_AUTO_TEST_CASE(a_descriptor_arrives_whole_or_is_refused)
{
    PluginDescriptor sent{valueOrThrow(shippedGenerators().named("terrain")),
                          ".x",
                          Error{ErrorCode::Unsupported, "no use"},
                          {"/lib/a.so"}};
    const PluginDescriptor received = valueOrThrow(roundTrip(sent));
    BOOST_TEST((received.type.settings == sent.type.settings && received.type.plugin.name == sent.type.plugin.name));
    BOOST_TEST(
        (received.extension == ".x" && received.error == sent.error && received.dependencies == sent.dependencies));
    for (std::size_t lost = 1; lost < 200; ++lost)
        BOOST_TEST(failsWith(roundTrip(sent, {}, lost), "garbled"));

    sent.type.plugin.id = "../up";
    BOOST_TEST(failsWith(roundTrip(sent), "garbled"));
    sent.type.settings.front().key = "Not A Key";
    BOOST_TEST(failsWith(roundTrip(sent), "its setting key"));
}

BOOST_AUTO_TEST_CASE(declarations_are_validated)
{
    Declarations sent;
    BOOST_TEST(failsWith(roundTrip(sent), "garbled")); // It has no biome.
    sent.biomes.push_back({"a:b", 1});
    sent.bounds = Area{{INT_MIN, 5}, {9, 0}};
    sent.watched["/a"] = {.isTree = true, .stamp = 3};
    const Declarations received = valueOrThrow(roundTrip(sent));
    BOOST_TEST((received.bounds == Area{{-worldReach, 0}, {9, 5}} && received.watched == sent.watched));
    for (const int reach : {-1, TERRANE_LONGEST_GUIDE_REACH + 1}) {
        sent.guideReach = reach;
        BOOST_TEST(failsWith(roundTrip(sent), "garbled"));
    }
    sent.looks.declare(block("stone"), {.emission = 16});
    BOOST_TEST(failsWith(roundTrip(sent), "emission"));
}

BOOST_AUTO_TEST_CASE(a_tile_must_fit_the_world_and_the_declarations)
{
    const auto generator = start(recipeOf("flat"));
    const TileMessage::Reply expected{{}, generator->recipe().height, generator->biomes()};
    const auto isRefused = [&](void (*corrupt)(Tile&)) {
        Tile tile = valueOrThrow(generator->tile({}));
        tile.attachments.emplace_back();
        corrupt(tile);
        return !roundTrip(TileMessage::Reply{tile}, expected);
    };
    BOOST_TEST(!isRefused([](Tile&) {}));
    BOOST_TEST(isRefused([](Tile& tile) { tile.chunks.pop_back(); }));
    BOOST_TEST(isRefused([](Tile& tile) { tile.surfaces.back().biome = 9999; }));
    BOOST_TEST(isRefused([](Tile& tile) { tile.attachments.back().voxel.x = chunkSide; }));
    BOOST_TEST(isRefused([](Tile& tile) { tile.attachments.back().offset.y = std::nan(""); }));
}

BOOST_AUTO_TEST_SUITE_END()
