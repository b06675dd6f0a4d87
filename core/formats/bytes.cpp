#include "formats/bytes.hpp"

#include "system/files.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <fstream>

namespace terrane {

std::ifstream openToRead(const std::filesystem::path& file)
{
    std::ifstream in(file, std::ios::binary);
    if (!in && waitWhileHeld(file, std::ios::in))
        in.open(file, std::ios::binary);
    return in;
}

std::string readStart(const std::filesystem::path& file, std::size_t maxBytes)
{
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
        throwError(error == std::errc::no_such_file_or_directory ? ErrorCode::NotFound : ErrorCode::Io,
                   "it cannot be read: {}", error.message());
    std::string bytes(std::min<std::uintmax_t>(size, maxBytes), '\0');
    if (!openToRead(file).read(bytes.data(), std::ssize(bytes)))
        throwError(ErrorCode::Io, "it cannot be read: {}", std::generic_category().message(errno));
    return bytes;
}

std::string readWhole(const std::filesystem::path& file)
{
    if (std::error_code error; std::filesystem::file_size(file, error) > maxFileBytes && !error)
        throwError(ErrorCode::TooLarge, "it is larger than the limit of {} MiB", maxFileBytes >> 20);
    return readStart(file, maxFileBytes);
}

std::string toUtf8(std::string bytes)
{
    const bool isLittleEndian = bytes.starts_with("\xff\xfe");
    if (!isLittleEndian && !bytes.starts_with("\xfe\xff"))
        return std::move(bytes.erase(0, bytes.size() - withoutUtf8Bom(bytes).size()));
    std::u16string wide;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
        wide += isLittleEndian ? load<char16_t, std::endian::little>(&bytes[at]) : load<char16_t>(&bytes[at]);
    return boost::locale::conv::utf_to_utf<char>(wide);
}

OutputFile::OutputFile(const std::filesystem::path& file) : stream_(file, std::ios::binary)
{
    if (!stream_ && waitWhileHeld(file, std::ios::out))
        stream_.open(file, std::ios::binary);
    requireGood();
}

void OutputFile::write(std::string_view bytes)
{
    stream_ << bytes;
    position_ += bytes.size();
    requireGood();
}

void OutputFile::writeAt(std::uint64_t offset, std::string_view bytes)
{
    stream_.seekp(static_cast<std::streamoff>(position_ = offset));
    write(bytes);
}

void OutputFile::finish()
{
    stream_.close();
    requireGood();
}

void OutputFile::requireGood() const
{
    if (!stream_)
        throwError(ErrorCode::Io, "writing failed: {}", std::generic_category().message(errno));
}

void writeFile(const std::filesystem::path& file, std::string_view bytes)
{
    OutputFile out(file);
    out.write(bytes);
    out.finish();
}

} // namespace terrane
