#include "render/slice_allocator.hpp"

#include <algorithm>
#include <bit>

namespace terrane {

BufferSlice SliceAllocator::allocate(std::uint32_t size)
{
    usage_.usedBytes += size;
    usage_.peakUsedBytes = std::max(usage_.peakUsedBytes, usage_.usedBytes);
    if (gapsBySize_.empty() || gapsBySize_.rbegin()->first < size)
        grow(size);
    const auto [buffer, offset] = gapsBySize_.lower_bound({size, {}})->second;
    if (const std::uint32_t gap = takeGap({buffer, offset}); gap > size)
        addGap({buffer, offset + size}, gap - size);
    return {buffer, offset, size};
}

void SliceAllocator::release(BufferSlice slice)
{
    usage_.usedBytes -= slice.size;
    Place start{slice.buffer, slice.offset};
    std::uint32_t size = slice.size;
    if (const Place after{slice.buffer, slice.offset + slice.size}; gapsByPlace_.contains(after))
        size += takeGap(after);
    if (auto before = gapsByPlace_.lower_bound(start); before != gapsByPlace_.begin()) {
        const auto [place, length] = *--before;
        if (Place(place.first, place.second + length) == start) {
            size += takeGap(place);
            start = place;
        }
    }
    addGap(start, size);
}

void SliceAllocator::trim()
{
    for (std::uint32_t buffer = 0; buffer < bufferSizes_.size(); ++buffer)
        if (const auto gap = gapsByPlace_.find({buffer, 0});
            gap != gapsByPlace_.end() && gap->second == bufferSizes_[buffer]) {
            usage_.reservedBytes -= takeGap({buffer, 0});
            bufferSizes_[buffer] = 0;
        }
}

/// Reserves a third more than is in use, so that busier terrain further on needs no new buffer.
void SliceAllocator::grow(std::uint32_t size)
{
    addBuffer(std::max(bufferSize_, std::bit_ceil(size)));
    while (usage_.reservedBytes < usage_.usedBytes + usage_.usedBytes / 3)
        addBuffer(bufferSize_);
}

void SliceAllocator::addBuffer(std::uint32_t size)
{
    const auto buffer = static_cast<std::uint32_t>(std::ranges::find(bufferSizes_, 0) - bufferSizes_.begin());
    if (buffer == bufferSizes_.size())
        bufferSizes_.emplace_back();
    bufferSizes_[buffer] = size;
    addGap({buffer, 0}, size);
    usage_.reservedBytes += size;
    usage_.peakReservedBytes = std::max(usage_.peakReservedBytes, usage_.reservedBytes);
    ++usage_.buffersCreated;
}

void SliceAllocator::addGap(Place place, std::uint32_t size)
{
    gapsByPlace_.emplace(place, size);
    gapsBySize_.emplace(size, place);
}

std::uint32_t SliceAllocator::takeGap(Place place)
{
    const std::uint32_t size = gapsByPlace_.extract(place).mapped();
    gapsBySize_.erase({size, place});
    return size;
}

} // namespace terrane
