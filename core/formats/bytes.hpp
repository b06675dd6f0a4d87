#pragma once

// Everything in this folder is shared with plugins, and reports a bad file by throwing Exception.

#include "base/result.hpp"

#include <bit>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace terrane {

/// Limits a file that is read whole, both before and after decompression.
inline constexpr std::size_t maxFileBytes = std::size_t{1} << 30;

/// Waits a moment for a file that another program holds, and then throws. Any other failure is left in the stream.
std::ifstream openToRead(const std::filesystem::path& file);
/// Returns at most the first `maxBytes` bytes of a file.
std::string readStart(const std::filesystem::path& file, std::size_t maxBytes);
std::string readWhole(const std::filesystem::path& file);

/// Removes a leading UTF-8 byte order mark.
inline std::string_view withoutUtf8Bom(std::string_view text)
{
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// Removes a byte order mark, and converts the text if the mark is UTF-16's, which Windows PowerShell writes.
std::string toUtf8(std::string bytes);

/// Writes a new file, which may be incomplete until `finish` returns.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& file);

    void write(std::string_view bytes);
    void writeAt(std::uint64_t offset, std::string_view bytes);
    /// Returns the offset at which the last write ended.
    std::uint64_t position() const { return position_; }
    void finish();

private:
    void requireGood() const;

    std::ofstream stream_;
    std::uint64_t position_ = 0;
};

void writeFile(const std::filesystem::path& file, std::string_view bytes);

template <class Integer, std::endian Order = std::endian::big>
Integer load(const char* bytes)
{
    Integer value;
    std::memcpy(&value, bytes, sizeof(value));
    return Order == std::endian::native ? value : std::byteswap(value);
}

template <class Integer, std::endian Order = std::endian::big>
Integer load(std::string_view bytes)
{
    return load<Integer, Order>(&bytes.front());
}

template <std::endian Order = std::endian::big>
void append(std::string& bytes, std::integral auto value)
{
    const auto ordered = Order == std::endian::native ? value : std::byteswap(value);
    bytes.append(reinterpret_cast<const char*>(&ordered), sizeof(ordered));
}

template <std::endian Order = std::endian::big>
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::size_t count)
    {
        if (count > rest_.size()) [[unlikely]]
            throwError(ErrorCode::Damaged, "it is cut short or damaged: a part of it runs past its end");
        const std::string_view taken(rest_.begin(), rest_.begin() + count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Integer>
    Integer get()
    {
        return load<Integer, Order>(take(sizeof(Integer)));
    }
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

} // namespace terrane
