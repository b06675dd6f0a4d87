#include "world/chunk_codec.hpp"

#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <ranges>

namespace terrane {
namespace {

static_assert(std::endian::native == std::endian::little, "planes are stored as they lie in memory");

constexpr std::size_t mostStates = std::size_t{chunkArea} * chunkSide;
constexpr std::size_t largestPayload = mostStates * (Block::longestState + 1) + 16 * sizeof(VoxelBits);

Result<std::vector<Block>> readPalette(std::string_view lines)
{
    if (!lines.ends_with('\n') || std::cmp_greater(std::ranges::count(lines, '\n'), mostStates))
        return failure("its palette has a wrong length");
    std::vector<Block> palette;
    for (std::size_t end = lines.find('\n'); !lines.empty(); lines.remove_prefix(end + 1), end = lines.find('\n')) {
        const Result<Block> block = end == 0 ? Block::unwritten() : Block::parse(lines.substr(0, end));
        if (!block)
            return std::unexpected(block.error());
        palette.push_back(*block);
    }
    return palette;
}

} // namespace

std::vector<std::byte> encodeChunk(const Chunk& chunk)
{
    const Chunk canonical = chunk.canonical();
    std::string payload;
    for (const Block block : canonical.palette())
        payload.append(block.state()).push_back('\n');
    payload.push_back('\0');
    payload.append(reinterpret_cast<const char*>(canonical.planes().data()), canonical.planes().size_bytes());

    std::vector<std::byte> stored(ZSTD_compressBound(payload.size()));
    const std::size_t size = ZSTD_compress(stored.data(), stored.size(), payload.data(), payload.size(), 1);
    if (ZSTD_isError(size) != 0)
        abortWith("cannot compress a chunk: {}", ZSTD_getErrorName(size));
    stored.resize(size);
    return stored;
}

Result<Chunk> decodeChunk(std::span<const std::byte> stored)
{
    const auto size = ZSTD_getFrameContentSize(stored.data(), stored.size());
    if (size > largestPayload) // zstd's error values are huge too
        return failure("it is not a compressed chunk");
    std::string payload(size, '\0');
    if (ZSTD_decompress(payload.data(), payload.size(), stored.data(), stored.size()) != size)
        return failure("it does not decompress");

    const std::size_t paletteEnd = payload.find('\0');
    if (paletteEnd == std::string::npos)
        return failure("its palette has no end");
    Result<std::vector<Block>> palette = readPalette(std::string_view(payload).substr(0, paletteEnd));
    if (!palette)
        return std::unexpected(palette.error());

    std::vector<VoxelBits> planes(std::bit_width(palette->size() - 1));
    const auto planeBytes = std::as_bytes(std::span(payload)).subspan(paletteEnd + 1);
    if (planeBytes.size() != planes.size() * sizeof(VoxelBits))
        return failure("its planes do not match its palette");
    std::ranges::copy(planeBytes, std::as_writable_bytes(std::span(planes)).begin());

    Chunk chunk(*std::move(palette), std::move(planes));
    if (!chunk.valid())
        return failure("it has an index past its palette");
    return chunk;
}

} // namespace terrane
