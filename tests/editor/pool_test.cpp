#include "render/slice_allocator.hpp"
#include "support/checks.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(pool_suite)

BOOST_AUTO_TEST_CASE(random_slices_never_overlap_and_merge_back_into_whole_buffers)
{
    constexpr std::uint32_t bufferSize = 1 << 20;
    SliceAllocator allocator(bufferSize);
    SeededRandom rng(3);
    std::vector<BufferSlice> held;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> endsByStart;
    std::size_t used = 0;
    std::size_t buffersWhenSettled = 0;
    for (int turn = 0; turn < 40'000; ++turn) {
        if (held.size() == 800) {
            std::swap(held[rng.between(0, 799)], held.back());
            allocator.release(held.back());
            endsByStart.erase({held.back().buffer, held.back().offset});
            used -= held.back().size;
            held.pop_back();
        }
        const BufferSlice slice =
            held.emplace_back(allocator.allocate(16 * rng.between(1, turn % 5 == 0 ? 9000 : 1500)));
        used += slice.size;
        const auto [placed, isNew] =
            endsByStart.emplace(std::pair(slice.buffer, slice.offset), slice.offset + slice.size);
        const auto clearOf = [](const auto& first, const auto& second) {
            return std::pair(first.first.first, first.second) <= second.first;
        };
        if (!isNew || placed->second > allocator.bufferSizes()[slice.buffer] || used != allocator.usage().usedBytes ||
            (placed != endsByStart.begin() && !clearOf(*std::prev(placed), *placed)) ||
            (std::next(placed) != endsByStart.end() && !clearOf(*placed, *std::next(placed))))
            BOOST_FAIL("a bad slice at turn " << turn);
        if (turn == 20'000)
            buffersWhenSettled = allocator.usage().buffersCreated;
    }
    BOOST_TEST(allocator.usage().buffersCreated == buffersWhenSettled);
    BOOST_TEST(allocator.usage().peakReservedBytes <= allocator.usage().peakUsedBytes * 135 / 100 + bufferSize);

    for (const BufferSlice slice : held)
        allocator.release(slice);
    allocator.trim();
    BOOST_TEST(allocator.usage().reservedBytes == 0U);
}

BOOST_AUTO_TEST_CASE(it_takes_the_smallest_gap_that_fits)
{
    SliceAllocator allocator(4096);
    std::vector<BufferSlice> slices;
    for (const std::uint32_t size : {512U, 16U, 128U, 16U, 256U, 16U})
        slices.push_back(allocator.allocate(size));
    for (const int freed : {0, 2, 4})
        allocator.release(slices[freed]);
    BOOST_TEST(allocator.allocate(200).offset == slices[4].offset);
    BOOST_TEST(allocator.allocate(128).offset == slices[2].offset);
}

BOOST_AUTO_TEST_CASE(a_mesh_larger_than_a_buffer_gets_the_next_power_of_two)
{
    SliceAllocator allocator(4096);
    const BufferSlice slice = allocator.allocate(9000);
    BOOST_TEST(allocator.bufferSizes()[slice.buffer] == 16384U);
}

BOOST_AUTO_TEST_SUITE_END()
