#include "formats/compression.hpp"

#include <libdeflate.h>
#include <lz4.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace terrane {
namespace {

/// Deflate cannot compress by more than this ratio.
constexpr std::size_t maxDeflateRatio = 1032;

[[noreturn]] void throwTooLarge(std::size_t maxBytes)
{
    throwError(ErrorCode::TooLarge, "it decompresses to more than the limit of {} MiB",
               std::max<std::size_t>(maxBytes >> 20, 1));
}

/// Grows the buffer without filling it, since pages that are never written cost nothing.
void growUnfilled(std::string& out, std::size_t size)
{
    if (out.size() < size) {
        out.clear();
        out.resize_and_overwrite(size, [size](char*, std::size_t) { return size; });
    }
}

} // namespace

std::string_view inflateInto(std::string& out, std::string_view packed, Wrapper wrapper, std::size_t maxBytes)
{
    // The inflater is not thread-local, since a library with a thread-local destructor cannot be unloaded.
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);

    const auto inflate = wrapper == Wrapper::Gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    const std::size_t maxCapacity = std::min(packed.size() * maxDeflateRatio, maxBytes);
    for (std::size_t capacity = wrapper == Wrapper::Gzip ? maxCapacity : std::min(32 * packed.size(), maxCapacity);;
         capacity = maxCapacity) {
        growUnfilled(out, capacity);
        std::size_t size = 0;
        const libdeflate_result result =
            inflate(inflater.get(), packed.data(), packed.size(), out.data(), std::min(out.size(), maxBytes), &size);
        if (result == LIBDEFLATE_SUCCESS)
            return std::string_view(out).substr(0, size);
        if (result == LIBDEFLATE_INSUFFICIENT_SPACE && capacity == maxBytes)
            throwTooLarge(maxBytes);
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE || capacity == maxCapacity)
            throwError(ErrorCode::Damaged, "it is cut short or damaged: it does not decompress");
    }
}

std::string_view unpackLz4Into(std::string& out, std::string_view packed, std::size_t maxBytes)
{
    constexpr int stored = 0x10;
    out.clear();
    for (ByteReader<std::endian::little> in(packed); !in.rest().empty();) {
        if (in.take(8) != "LZ4Block")
            throwError(ErrorCode::Damaged, "it is damaged: an LZ4 block has no header");
        const bool isStored = (in.get<std::uint8_t>() & 0xf0) == stored;
        const auto packedSize = in.get<std::uint32_t>();
        const auto size = in.get<std::uint32_t>();
        in.take(4); // a checksum
        const std::string_view block = in.take(packedSize);
        if (size == 0)
            break;
        if (out.size() + size > maxBytes)
            throwTooLarge(maxBytes);
        out.resize(out.size() + size);
        char* const target = &out[out.size() - size];
        if (isStored ? block.copy(target, size) != size
                     : std::cmp_not_equal(LZ4_decompress_safe(block.data(), target, static_cast<int>(block.size()),
                                                              static_cast<int>(size)),
                                          size))
            throwError(ErrorCode::Damaged, "it is damaged: an LZ4 block does not decompress");
    }
    return out;
}

std::string gunzipped(std::string bytes)
{
    if (!bytes.starts_with("\x1f\x8b"))
        return bytes;
    // The last four bytes give the inflated size, unless the file is truncated.
    if (const std::size_t claimed =
            bytes.size() < 4 ? 0 : load<std::uint32_t, std::endian::little>(&bytes[bytes.size() - 4]);
        claimed > maxFileBytes && claimed / maxDeflateRatio <= bytes.size())
        throwError(ErrorCode::TooLarge, "it decompresses to more than the limit of {} MiB, or is cut short",
                   maxFileBytes >> 20);
    std::string out;
    out.resize(inflateInto(out, bytes, Wrapper::Gzip, maxFileBytes).size());
    return out;
}

std::string deflated(std::string_view bytes, Wrapper wrapper)
{
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(4), libdeflate_free_compressor);
    std::string out(libdeflate_gzip_compress_bound(deflater.get(), bytes.size()), '\0');
    const auto deflate = wrapper == Wrapper::Gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    out.resize(deflate(deflater.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    out.shrink_to_fit();
    return out;
}

std::uint32_t crc32Of(std::string_view bytes)
{
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

} // namespace terrane
