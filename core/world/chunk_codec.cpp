#include "world/chunk_codec.hpp"
#include "formats/bytes.hpp"

#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/gtc/type_precision.hpp>
#include <ranges>
#include <utility>

namespace terrane {
namespace {

static_assert(std::endian::native == std::endian::little, "planes are stored as they lie in memory");

constexpr std::size_t maxStates = std::size_t{chunkArea} * chunkSide;
constexpr std::size_t maxPayloadBytes = std::size_t{128} << 20;

struct StoredAttachment {
    std::uint8_t kind, x, y, z;
    std::uint16_t turns, mirrored;
    std::int32_t dataVersion;
    std::uint32_t nbtBytes;
    std::array<double, 3> offset;
};
static_assert(sizeof(StoredAttachment) == 40);

void appendAttachment(std::string& payload, const Attachment& attachment)
{
    const glm::u8vec3 voxel(attachment.voxel);
    const glm::dvec3 offset = attachment.offset + 0.0; // Adding 0 clears the negative zeros of rotations.
    const StoredAttachment stored{std::to_underlying(attachment.kind),
                                  voxel.x,
                                  voxel.y,
                                  voxel.z,
                                  static_cast<std::uint16_t>(attachment.orientation.turns),
                                  static_cast<std::uint16_t>(attachment.orientation.mirrored),
                                  attachment.dataVersion,
                                  static_cast<std::uint32_t>(attachment.nbt.size()),
                                  {offset.x, offset.y, offset.z}};
    payload.append(reinterpret_cast<const char*>(&stored), sizeof(stored)).append(attachment.nbt);
}

Result<std::vector<Attachment>> readAttachments(std::string_view rest)
{
    std::vector<Attachment> attachments;
    while (!rest.empty()) {
        StoredAttachment stored{};
        if (rest.copy(reinterpret_cast<char*>(&stored), sizeof(stored)) < sizeof(stored) ||
            stored.nbtBytes > rest.size() - sizeof(stored))
            return failure(ErrorCode::Damaged, "an entity in it is cut short");
        if (stored.kind > 1 || std::max({stored.x, stored.y, stored.z}) >= chunkSide || stored.turns > 3 ||
            stored.mirrored > 1 ||
            !std::ranges::all_of(stored.offset, [](double part) { return std::abs(part) <= 0.5; }))
            return failure(ErrorCode::Damaged, "an entity in it has a wrong kind or place");
        attachments.push_back({static_cast<Attachment::Kind>(stored.kind),
                               {stored.x, stored.y, stored.z},
                               {stored.offset[0], stored.offset[1], stored.offset[2]},
                               {stored.turns, stored.mirrored != 0},
                               stored.dataVersion,
                               std::string(rest.substr(sizeof(stored), stored.nbtBytes))});
        rest.remove_prefix(sizeof(stored) + stored.nbtBytes);
    }
    return attachments;
}

Result<std::vector<Block>> readPalette(std::string_view lines)
{
    if (!lines.ends_with('\n') || std::cmp_greater(std::ranges::count(lines, '\n'), maxStates))
        return failure(ErrorCode::Damaged, "its palette has a wrong length");
    std::vector<Block> palette;
    for (std::size_t end = lines.find('\n'); !lines.empty(); lines.remove_prefix(end + 1), end = lines.find('\n')) {
        const Result<Block> block = end == 0 ? Block::unwritten() : Block::parse(lines.substr(0, end));
        if (!block)
            return failure(ErrorCode::Damaged, "{}", block.error().message);
        palette.push_back(*block);
    }
    return palette;
}

} // namespace

std::vector<std::byte> encodePatch(const Patch& patch)
{
    const Chunk canonical = patch.blocks.canonical();
    std::string payload;
    for (const Block block : canonical.palette())
        payload.append(block.state()).push_back('\n');
    payload.push_back('\0');
    append<std::endian::little>(payload, patch.dataVersion);
    payload.append(reinterpret_cast<const char*>(canonical.planes().data()), canonical.planes().size_bytes());
    for (const Attachment& attachment : patch.attachments)
        appendAttachment(payload, attachment);
    if (payload.size() > maxPayloadBytes)
        throwError(ErrorCode::TooLarge, "one chunk's entities and block entities may take {} MiB, and these take more",
                   maxPayloadBytes >> 20);

    std::vector<std::byte> stored(ZSTD_compressBound(payload.size()));
    const std::size_t size = ZSTD_compress(stored.data(), stored.size(), payload.data(), payload.size(), 1);
    if (ZSTD_isError(size) != 0)
        throwError(ErrorCode::Internal, "cannot compress a chunk: {}", ZSTD_getErrorName(size));
    stored.resize(size);
    return stored;
}

Result<Patch> decodePatch(std::span<const std::byte> stored)
{
    const auto size = ZSTD_getFrameContentSize(stored.data(), stored.size());
    if (size > maxPayloadBytes) // This also catches zstd's error values.
        return failure(ErrorCode::Damaged, "it is not a compressed chunk");
    std::string payload(size, '\0');
    if (ZSTD_decompress(payload.data(), payload.size(), stored.data(), stored.size()) != size)
        return failure(ErrorCode::Damaged, "it does not decompress");

    const std::size_t paletteEnd = payload.find('\0');
    if (paletteEnd == std::string::npos || payload.size() < paletteEnd + 5)
        return failure(ErrorCode::Damaged, "its palette has no end");
    Result<std::vector<Block>> palette = readPalette(std::string_view(payload).substr(0, paletteEnd));
    if (!palette)
        return std::unexpected(palette.error());

    std::vector<VoxelBits> planes(std::bit_width(palette->size() - 1));
    const auto planeBytes = std::as_writable_bytes(std::span(planes));
    const std::string_view rest = std::string_view(payload).substr(paletteEnd + 5);
    if (rest.copy(reinterpret_cast<char*>(planeBytes.data()), planeBytes.size()) < planeBytes.size())
        return failure(ErrorCode::Damaged, "its planes do not match its palette");

    Chunk chunk(*std::move(palette), std::move(planes));
    if (!chunk.isValid())
        return failure(ErrorCode::Damaged, "it has an index past its palette");
    return readAttachments(rest.substr(planeBytes.size())).transform([&](std::vector<Attachment>&& attachments) {
        return Patch{std::move(chunk), std::move(attachments),
                     load<int, std::endian::little>(&payload[paletteEnd + 1])};
    });
}

} // namespace terrane
