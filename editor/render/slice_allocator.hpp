#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace terrane {

/// The offset and size are in bytes.
struct BufferSlice {
    std::uint32_t buffer = 0, offset = 0, size = 0;
};

struct PoolUsage {
    std::size_t usedBytes = 0, reservedBytes = 0, peakUsedBytes = 0, peakReservedBytes = 0, buffersCreated = 0;
};

/// Allocates best-fit slices of power-of-two buffers, and merges them when freed. It needs no GPU.
class SliceAllocator {
public:
    explicit SliceAllocator(std::uint32_t bufferSize = 2 << 20) : bufferSize_(bufferSize) {}

    BufferSlice allocate(std::uint32_t size);
    void release(BufferSlice slice);
    /// Frees the buffers that hold nothing.
    void trim();

    /// The index is the buffer's number. A freed buffer has size 0.
    std::span<const std::uint32_t> bufferSizes() const { return bufferSizes_; }
    const PoolUsage& usage() const { return usage_; }

private:
    using Place = std::pair<std::uint32_t, std::uint32_t>;

    void grow(std::uint32_t size);
    void addBuffer(std::uint32_t size);
    void addGap(Place place, std::uint32_t size);
    std::uint32_t takeGap(Place place);

    std::uint32_t bufferSize_;
    std::vector<std::uint32_t> bufferSizes_;
    std::map<Place, std::uint32_t> gapsByPlace_;
    std::set<std::pair<std::uint32_t, Place>> gapsBySize_;
    PoolUsage usage_;
};

} // namespace terrane
