#include "export/deflate_spool.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace terrane {

void DeflateSpool::add(std::int64_t order, std::string_view bytes)
{
    constexpr int level = 5;
    const auto* const data = reinterpret_cast<const Bytef*>(bytes.data());
    std::string packed(compressBound(bytes.size()) + 16, '\0');
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL - 1, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    stream.next_in = data;
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    // This ends on a whole byte and leaves the stream open, so that any other piece can follow.
    deflate(&stream, Z_SYNC_FLUSH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    const uLong checksum =
        wrapper_ == Wrapper::Gzip ? crc32_z(0, data, bytes.size()) : adler32_z(1, data, bytes.size());

    const std::scoped_lock lock(mutex_);
    pieces_[order] = {spool_.position(), packed.size(), bytes.size(), checksum};
    size_ += bytes.size();
    spool_.write(packed);
}

void DeflateSpool::finishInto(OutputFile& out)
{
    using namespace std::string_view_literals;
    const bool isGzip = wrapper_ == Wrapper::Gzip;
    spool_.finish();
    std::ifstream in(scratch_, std::ios::binary);
    out.write(isGzip ? "\x1f\x8b\x08\0\0\0\0\0\0\xff"sv : "\x78\x9c"sv);
    uLong checksum = isGzip ? 0 : 1;
    std::string packed;
    for (const auto& [order, piece] : pieces_) {
        packed.resize(piece.packedSize);
        if (!in.seekg(static_cast<std::streamoff>(piece.offset)).read(packed.data(), std::ssize(packed)))
            throwError(ErrorCode::Io, "its scratch file cannot be read back");
        out.write(packed);
        checksum =
            (isGzip ? crc32_combine : adler32_combine)(checksum, piece.checksum, static_cast<z_off_t>(piece.size));
    }
    std::string end("\x03\0"sv); // an empty last block
    if (isGzip) {
        append<std::endian::little>(end, static_cast<std::uint32_t>(checksum));
        append<std::endian::little>(end, static_cast<std::uint32_t>(size_));
    } else {
        append(end, static_cast<std::uint32_t>(checksum));
    }
    out.write(end);
}

} // namespace terrane
