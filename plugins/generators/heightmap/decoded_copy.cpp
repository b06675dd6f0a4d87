#include "decoded_copy.hpp"

#include "formats/compression.hpp"
#include "system/cache_folder.hpp"
#include "system/files.hpp"

#include <algorithm>

namespace heightmap {
namespace {

namespace fs = std::filesystem;
using namespace terrane;

constexpr std::uintmax_t maxFolderBytes = std::uintmax_t{4} << 30;
constexpr std::uint32_t maxSummaryBytes = 32 << 20;

template <class Value>
std::string_view bytesOf(std::span<Value> values)
{
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::string encode(const Summary& summary)
{
    std::string bytes;
    const ValueRange full = summary.fullRange.value_or(ValueRange());
    for (const int number : {summary.width, summary.height, int{summary.fullRange.has_value()}})
        append(bytes, number);
    for (const float number : {summary.range.lowest, summary.range.highest, full.lowest, full.highest})
        append(bytes, std::bit_cast<std::uint32_t>(number));
    append(bytes, std::bit_cast<std::uint64_t>(summary.pixelAspect));
    append(bytes, std::uint64_t{summary.sums.size()});
    for (const std::uint64_t sum : summary.sums)
        append(bytes, sum);
    for (const std::string& warning : summary.warnings) {
        append(bytes, std::uint64_t{warning.size()});
        bytes += warning;
    }
    return bytes;
}

Summary decode(std::string_view bytes)
{
    ByteReader in(bytes);
    const auto takeRange = [&] {
        return ValueRange{std::bit_cast<float>(in.get<std::uint32_t>()), std::bit_cast<float>(in.get<std::uint32_t>())};
    };
    Summary summary;
    summary.width = in.get<int>();
    summary.height = in.get<int>();
    const bool hasFullRange = in.get<int>() != 0;
    summary.range = takeRange();
    if (const ValueRange full = takeRange(); hasFullRange)
        summary.fullRange = full;
    summary.pixelAspect = std::bit_cast<double>(in.get<std::uint64_t>());
    for (auto left = in.get<std::uint64_t>(); left > 0; --left)
        summary.sums.push_back(in.get<std::uint64_t>());
    while (!in.rest().empty())
        summary.warnings.emplace_back(in.take(in.get<std::uint64_t>()));
    return summary;
}

/// Each part's checksum includes its number, so that no part passes for another.
std::string checksumOf(std::string_view part, int number)
{
    std::string bytes;
    append(bytes, crc32Of(part) + static_cast<std::uint32_t>(number) + 1);
    return bytes;
}

std::string take(std::ifstream& in, std::size_t count)
{
    std::string bytes(count, '\0');
    in.read(bytes.data(), std::ssize(bytes));
    return bytes;
}

} // namespace

DecodedCopy::DecodedCopy(const fs::path& file) : in_(file, std::ios::binary)
{
    const std::string bytes = take(in_, std::min(load<std::uint32_t>(take(in_, 4)), maxSummaryBytes));
    if (take(in_, 4) != checksumOf(bytes, -2) || !in_)
        throwError(ErrorCode::Damaged, "{} is missing or damaged", file.string());
    summary_ = decode(bytes);
    firstRow_ = in_.tellg();
    touchFile(file);
}

void DecodedCopy::write(const fs::path& file, const Summary& summary, std::span<const float> samples)
{
    const CacheFolder cache(file.parent_path(), maxFolderBytes - std::min(maxFolderBytes, samples.size_bytes()));
    // A cache must not take the last of a disk, which the world needs.
    if (cache.freeBytes() < samples.size_bytes() + maxFolderBytes)
        return;
    cache.add(file.filename(), [&](const fs::path& partial) {
        OutputFile out(partial);
        const std::string bytes = encode(summary);
        std::string size;
        append(size, static_cast<std::uint32_t>(bytes.size()));
        out.write(size + bytes + checksumOf(bytes, -2));
        for (int z = 0; z < summary.height; ++z) {
            const std::string_view row = bytesOf(samples.subspan(std::size_t{1} * z * summary.width, summary.width));
            out.write(row);
            out.write(checksumOf(row, z));
        }
        out.finish();
    });
}

bool DecodedCopy::readRow(int z, std::span<float> row)
{
    const auto size = static_cast<std::streamoff>(row.size_bytes());
    in_.clear();
    in_.seekg(firstRow_ + z * (size + 4)).read(reinterpret_cast<char*>(row.data()), size);
    return take(in_, 4) == checksumOf(bytesOf(row), z) && in_;
}

} // namespace heightmap
