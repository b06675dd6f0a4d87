#include "lod/builder.hpp"
#include "lodcache/archive_codec.hpp"
#include "lodcache/payload.hpp"
#include "lodcache/work_queue.hpp"
#include "support/checks.hpp"
#include "system/files.hpp"

#include <future>

using namespace terrane;
using namespace terrane::testing;

using namespace lodcache;

namespace {

struct Record {
    std::string name = "terrain-0/lod_1_1_0_0_3.dat";
    LodSource source = valueOrThrow(buildRegion(*start(recipeOf("terrain")), {3, 0, 0}));
    std::string bytes = encodeAs<Payload>(name, source);

    bool isCorrupt(std::string_view record) const
    {
        return decodeAs<Payload>(name, record).error_or(DecodeError::OtherVersion) == DecodeError::Corrupt;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(record_suite, Record)

BOOST_AUTO_TEST_CASE(a_name_spells_out_the_whole_key)
{
    TerraneLodKey key{sizeof(key), 2, "terrain", -7, 0xab, 0, 5, -3, 4};
    BOOST_TEST(nameOf(key) == "terrain-00000000000000ab/lod_-7_2_-3_4_5.dat");
    key.local_digest = 0xcd;
    BOOST_TEST(nameOf(key) == "terrain-00000000000000ab/lod_-7_2_-3_4_5_00000000000000cd.dat");
}

BOOST_AUTO_TEST_CASE(a_region_comes_back_exactly_even_at_extremes)
{
    SeededRandom rng(1);
    for (int round = 0; round < 2; ++round) {
        const auto decoded = decodeAs<Payload>(name, encodeAs<Payload>(name, source));
        BOOST_TEST_REQUIRE(decoded.has_value());
        BOOST_TEST(digestOf(decoded->source, {}) == digestOf(source, {}));
        BOOST_TEST(!decoded->migrated);
        for (int cell = 0; cell < regionArea; ++cell) {
            source.grounds[cell] =
                static_cast<std::int16_t>(rng.pick(std::array<int, 4>{TERRANE_LOD_NONE, -2016, 2015, 0}));
            source.tints[cell] = rng.between(0, 0xffffff);
        }
    }
}

BOOST_AUTO_TEST_CASE(every_truncation_and_seeded_bit_flips_are_corrupt)
{
    int accepted = 0;
    for (std::size_t kept = 0; kept < bytes.size(); ++kept)
        accepted += static_cast<int>(!isCorrupt(bytes.substr(0, kept)));
    SeededRandom rng(2);
    for (int flip = 0; flip < 5000; ++flip) {
        const int bit = flip < 512 ? flip : rng.between(0, static_cast<int>(8 * bytes.size()) - 1);
        std::string flipped = bytes;
        flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ 1 << bit % 8);
        accepted += static_cast<int>(!isCorrupt(flipped));
    }
    BOOST_TEST(accepted == 0);
    BOOST_TEST(isCorrupt(bytes + '\0'));
}

BOOST_AUTO_TEST_CASE(a_valid_crc_does_not_excuse_a_wrong_key_length_or_index)
{
    BOOST_TEST(isCorrupt(encodeAs<Payload>("terrain-0/lod_1_1_0_1_3.dat", source)));
    BOOST_TEST(isCorrupt(wrap(name, std::string(maxPayloadBytes + 1, '\0'))));
    for (const auto& corrupt : std::vector<std::function<void(LodSource&)>>{
             [](LodSource& s) { s.profileNumbers[9] = static_cast<std::uint16_t>(s.profiles.size()); },
             [](LodSource& s) { s.spans[0].block = 60000; }, [](LodSource& s) { s.profiles[0].first_span = 65535; },
             [](LodSource& s) { s.profiles[0].biome = 60000; }, [](LodSource& s) { s.tints.resize(100); }}) {
        LodSource corrupted = source;
        corrupt(corrupted);
        BOOST_TEST(isCorrupt(encodeAs<Payload>(name, corrupted)));
    }

    // The first plane's length follows five bytes of class information.
    const std::string payload = unwrap(name, bytes).value();
    BOOST_TEST_REQUIRE(payload.substr(5, 4) == std::string("\x00\x20\x00\x00", 4));
    const std::size_t peak = peakResidentBytes();
    BOOST_TEST(isCorrupt(wrap(name, std::string(payload).replace(5, 4, "\xff\xff\xff\xff"))));
    BOOST_TEST(peakResidentBytes() < peak + (std::size_t{64} << 20));
    for (std::size_t kept = 0; kept < payload.size(); kept += 997)
        BOOST_TEST(isCorrupt(wrap(name, payload.substr(0, kept))));
}

BOOST_AUTO_TEST_CASE(another_frame_or_payload_version_is_a_miss_and_not_damage)
{
    std::string payload = unwrap(name, bytes).value();
    BOOST_TEST((decodeAs<Payload>(name, wrap(name, payload, frameVersion + 1)).error() == DecodeError::OtherVersion));
    BOOST_TEST_REQUIRE(payload[1] == 2);
    for (const int version : {0, 3}) {
        payload[1] = static_cast<char>(version);
        BOOST_TEST((decodeAs<Payload>(name, wrap(name, payload)).error() == DecodeError::OtherVersion));
    }
}

BOOST_AUTO_TEST_CASE(the_queue_puts_loads_first_is_bounded_and_gives_up_at_closing)
{
    std::string order;
    std::promise<void> started;
    std::promise<void> gate;
    WorkQueue queue(1);
    queue.addSave(
        [&] {
            started.set_value();
            gate.get_future().wait();
        },
        1, false);
    started.get_future().wait();
    BOOST_TEST(!queue.addSave([] {}, WorkQueue::maxSaveBytes, false));
    while (queue.addSave(
        [&] {
            order += 's';
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        },
        1, false)) {
    }
    BOOST_TEST(queue.pendingSaves() == WorkQueue::maxSaves);
    while (queue.addLoad([&] { order += 'l'; })) {
    }
    gate.set_value();
    BOOST_TEST(queue.addSave([] {}, 1, true));
    queue.close(std::chrono::milliseconds(120));
    BOOST_TEST(order.starts_with(std::string(WorkQueue::maxLoads, 'l')));
    BOOST_TEST(order.size() < WorkQueue::maxLoads + WorkQueue::maxSaves - 1);
}

BOOST_AUTO_TEST_SUITE_END()
