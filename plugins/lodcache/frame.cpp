#include "lodcache/frame.hpp"

#include <boost/endian/buffers.hpp>
#include <libdeflate.h>
#include <zstd.h>

#include <array>
#include <cstring>
#include <format>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <vector>

namespace lodcache {
namespace {

using Word = boost::endian::little_uint32_buf_t;

constexpr std::array<char, 4> magic{'T', 'L', 'O', 'D'};

struct Header {
    std::array<char, 4> magic;
    /// The CRC covers everything after itself.
    Word crc;
    Word version, nameBytes, packedBytes, payloadBytes;
};

std::uint32_t crcOf(std::string_view record)
{
    record.remove_prefix(offsetof(Header, version));
    return libdeflate_crc32(0, record.data(), record.size());
}

/// Reuses contexts, which are slow to make. A thread-local one would keep the plugin loaded.
class Inflaters {
public:
    std::size_t inflate(std::string_view packed, std::span<char> out)
    {
        Context context = take();
        const std::size_t size =
            ZSTD_decompressDCtx(context.get(), out.data(), out.size(), packed.data(), packed.size());
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(context));
        return size;
    }

private:
    using Context = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;

    Context take()
    {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty())
            idle_.emplace_back(ZSTD_createDCtx(), ZSTD_freeDCtx);
        Context context = std::move(idle_.back());
        idle_.pop_back();
        if (!context)
            throw std::bad_alloc();
        return context;
    }

    std::mutex mutex_;
    std::vector<Context> idle_;
};

} // namespace

std::string nameOf(const TerraneLodKey& key)
{
    return std::format("{}-{:016x}/lod_{}_{}_{}_{}_{}{}.dat", key.generator, key.world_digest, key.seed,
                       key.generator_version, key.x, key.z, key.level,
                       key.local_digest == 0 ? "" : std::format("_{:016x}", key.local_digest));
}

std::string wrap(std::string_view name, std::string_view payload, std::uint32_t version)
{
    const std::size_t start = sizeof(Header) + name.size();
    std::string record(start + ZSTD_compressBound(payload.size()), '\0');
    const std::size_t packed =
        ZSTD_compress(record.data() + start, record.size() - start, payload.data(), payload.size(), 3);
    if (ZSTD_isError(packed) != 0)
        throw std::runtime_error(ZSTD_getErrorName(packed));
    record.resize(start + packed);
    name.copy(record.data() + sizeof(Header), name.size());

    const auto word = [](std::size_t value) { return Word(static_cast<std::uint32_t>(value)); };
    Header header{magic, word(0), word(version), word(name.size()), word(packed), word(payload.size())};
    std::memcpy(record.data(), &header, sizeof(header));
    header.crc = crcOf(record);
    std::memcpy(record.data(), &header, sizeof(header));
    return record;
}

std::expected<std::string, DecodeError> unwrap(std::string_view name, std::string_view record)
{
    const auto corrupt = std::unexpected(DecodeError::Corrupt);
    Header header{};
    if (record.size() < sizeof(header))
        return corrupt;
    std::memcpy(&header, record.data(), sizeof(header));
    if (header.magic != magic || header.crc.value() != crcOf(record))
        return corrupt;
    if (header.version.value() != frameVersion)
        return std::unexpected(DecodeError::OtherVersion);

    record.remove_prefix(sizeof(header));
    if (header.nameBytes.value() != name.size() || !record.starts_with(name))
        return corrupt;
    record.remove_prefix(name.size());
    if (header.packedBytes.value() != record.size() || header.payloadBytes.value() > maxPayloadBytes)
        return corrupt;
    std::string payload(header.payloadBytes.value(), '\0');
    static Inflaters inflaters;
    if (inflaters.inflate(record, payload) != payload.size())
        return corrupt;
    return payload;
}

} // namespace lodcache
