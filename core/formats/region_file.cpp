#include "formats/region_file.hpp"

#include "base/text.hpp"
#include "formats/compression.hpp"

namespace terrane {
namespace {

constexpr std::size_t sectorSize = 4096;
constexpr std::size_t regionHeaderSize = 2 * sectorSize;
constexpr unsigned char externalFlag = 128;
constexpr std::size_t maxSectors = 255;

std::string externalFileName(RegionFile::Position region, int slot)
{
    return std::format("c.{}.{}.mcc", region.x * RegionFile::side + slot % RegionFile::side,
                       region.z * RegionFile::side + slot / RegionFile::side);
}

/// Returns a record padded to whole sectors. An oversized record goes to `externalFile`, and leaves only a marker.
std::string sectorsOfRecord(const RegionFile::Record& record, const std::filesystem::path& externalFile)
{
    std::string_view bytes = record.bytes;
    const std::string marker(1, static_cast<char>(bytes.front() | externalFlag));
    if (bytes.size() + 4 > maxSectors * sectorSize && !record.isAlwaysInline) {
        writeFile(externalFile, bytes.substr(1));
        bytes = marker;
    }
    std::string stored;
    append(stored, static_cast<std::uint32_t>(bytes.size()));
    stored.append(bytes).resize((stored.size() + sectorSize - 1) / sectorSize * sectorSize);
    return stored;
}

void setTableEntry(std::string& header, int slot, std::size_t firstSector, std::size_t sectors, std::uint32_t time)
{
    std::string words;
    append(words, static_cast<std::uint32_t>(firstSector << 8 | std::min(sectors, maxSectors)));
    append(words, time);
    header.replace(4 * static_cast<std::size_t>(slot), 4, words, 0, 4);
    header.replace(sectorSize + 4 * static_cast<std::size_t>(slot), 4, words, 4, 4);
}

} // namespace

std::optional<RegionFile::Position> RegionFile::Position::ofFile(const std::filesystem::path& file)
{
    constexpr int maxCoordinate = 60'000;
    const std::string name = lowered(file.filename().string());
    const std::vector<std::string_view> parts = split(name, '.');
    if (parts.size() != 4 || parts[0] != "r" || parts[3] != "mca")
        return std::nullopt;
    const std::optional<int> x = parseNumber<int>(parts[1]);
    const std::optional<int> z = parseNumber<int>(parts[2]);
    if (!x || !z || std::min(*x, *z) < -maxCoordinate || std::max(*x, *z) > maxCoordinate)
        return std::nullopt;
    return Position{*x, *z};
}

std::optional<RegionFile::Position> RegionFile::Position::ofFileOrChunk(const std::filesystem::path& file)
{
    const std::string name = lowered(file.filename().string());
    const std::vector<std::string_view> parts = split(name, '.');
    if (parts.size() != 4 || parts[0] != "c" || parts[3] != "mcc")
        return ofFile(file);
    const std::optional<int> x = parseNumber<int>(parts[1]);
    const std::optional<int> z = parseNumber<int>(parts[2]);
    return x && z ? std::optional(Position{*x >> 5, *z >> 5}) : std::nullopt;
}

bool RegionFile::resembles(std::string_view start)
{
    if (start.size() < sectorSize)
        return false;
    int plausible = 0;
    int implausible = 0;
    for (std::size_t slot = 0; slot < slots; ++slot)
        if (const auto location = load<std::uint32_t>(&start[4 * slot]))
            ++(location >> 8 >= 2 && location >> 8 < 1 << 16 && (location & 255) > 0 &&
                       ((location & 255) < 64 || (location & 255) == maxSectors)
                   ? plausible
                   : implausible);
    return plausible > 8 * implausible;
}

RegionFile::RegionFile(std::filesystem::path file) : file_(std::move(file)), header_(readStart(file_, regionHeaderSize))
{
    if (!header_.empty() && header_.size() < regionHeaderSize)
        throwError(ErrorCode::Damaged, "it is cut short within its header");
    size_ = std::filesystem::file_size(file_);
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(file_, std::ios::binary);
}

bool RegionFile::isCutShort() const
{
    // The last sector need not be padded.
    return std::ranges::any_of(std::views::iota(0, slots), [this](int slot) {
        return has(slot) && ((entry(slot) >> 8) + (entry(slot) & 255)) * sectorSize >= size_ + sectorSize;
    });
}

std::string RegionFile::readAt(std::size_t offset, std::size_t maxBytes)
{
    std::string bytes(offset < size_ ? std::min<std::uintmax_t>(maxBytes, size_ - offset) : 0, '\0');
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream_.gcount()));
    return bytes;
}

std::size_t RegionFile::sectorsOf(int slot)
{
    const std::size_t listed = entry(slot) & 255;
    // Spigot and old Forge let a record overrun its sector count, and then only its own length is right.
    const std::string length = listed == maxSectors ? readAt((entry(slot) >> 8) * sectorSize, 4) : "";
    if (length.size() < 4 || load<std::uint32_t>(length) > maxChunkBytes)
        return listed;
    return std::max(listed, (load<std::uint32_t>(length) + 4 + sectorSize - 1) / sectorSize);
}

RegionFile::Record RegionFile::record(int slot)
{
    if (!has(slot))
        return {};
    const std::string sectors = readAt((entry(slot) >> 8) * sectorSize, sectorsOf(slot) * sectorSize);
    ByteReader in(sectors);
    const std::string_view bytes = in.take(in.get<std::uint32_t>());
    if (bytes.empty() || entry(slot) >> 8 < 2)
        throwError(ErrorCode::Damaged, "it is damaged: its record is empty, or lies in the header");
    return {std::string(bytes), entry(slots + slot)};
}

std::string_view RegionFile::inflate(int slot, std::string& buffer)
{
    if (!has(slot))
        throwError(ErrorCode::NotFound, "it is missing from its region");
    std::string bytes = record(slot).bytes;
    const auto compression = static_cast<unsigned char>(bytes.front());
    if (compression >= externalFlag) {
        const std::optional<Position> position = Position::ofFile(file_);
        if (!position)
            throwError(ErrorCode::NotFound,
                       "it lies in a file of its own, which only a region with its usual name can find");
        bytes.replace(1, std::string::npos, readWhole(file_.parent_path() / externalFileName(*position, slot)));
    }
    const std::string_view data = std::string_view(bytes).substr(1);
    switch (compression % externalFlag) {
    case 1: return inflateInto(buffer, data, Wrapper::Gzip, maxChunkBytes);
    case 2: return inflateInto(buffer, data, Wrapper::Zlib, maxChunkBytes);
    case 3: return buffer = data;
    case 4: return unpackLz4Into(buffer, data, maxChunkBytes);
    default: throwError(ErrorCode::Unsupported, "it has the unknown compression {}", compression % externalFlag);
    }
}

RegionFile::Record RegionFile::recordOf(std::string_view nbt)
{
    return {'\2' + deflated(nbt, Wrapper::Zlib)};
}

void RegionFile::write(const std::filesystem::path& folder, Position position, std::span<const Record> records)
{
    precondition(records.size() >= slots);
    OutputFile out(folder / position.fileName());
    std::string header(regionHeaderSize, '\0');
    out.write(header);
    for (int slot = 0; slot < slots; ++slot) {
        if (records[slot].bytes.empty())
            continue;
        const std::string stored = sectorsOfRecord(records[slot], folder / externalFileName(position, slot));
        setTableEntry(header, slot, out.position() / sectorSize, stored.size() / sectorSize, records[slot].time);
        out.write(stored);
    }
    out.writeAt(0, header);
    out.finish();
}

void RegionFile::copyWith(const std::filesystem::path& target, std::span<const Record> records)
{
    precondition(records.size() >= slots);
    std::string header = header_;
    header.resize(regionHeaderSize);
    OutputFile out(target);
    std::vector<bool> used(regionHeaderSize / sectorSize, true);
    for (int slot = 0; slot < slots; ++slot) {
        const std::size_t first = entry(slot) >> 8;
        if (!has(slot) || !records[slot].bytes.empty())
            continue;
        // An entry that points past the end has no data, and could end up pointing at another chunk.
        if (first * sectorSize >= size_) {
            setTableEntry(header, slot, 0, 0, 0);
            continue;
        }
        const std::size_t sectors = sectorsOf(slot);
        used.resize(std::max(used.size(), first + sectors));
        std::fill_n(used.begin() + static_cast<std::ptrdiff_t>(first), sectors, true);
        std::string bytes = readAt(first * sectorSize, sectors * sectorSize);
        bytes.resize(sectors * sectorSize);
        out.writeAt(first * sectorSize, bytes);
    }
    const Position position = Position::ofFile(target).value_or(Position{});
    for (int slot = 0; slot < slots; ++slot) {
        if (records[slot].bytes.empty())
            continue;
        const std::string stored =
            sectorsOfRecord(records[slot], target.parent_path() / externalFileName(position, slot));
        const std::size_t sectors = stored.size() / sectorSize;
        const auto gap = std::ranges::search_n(used, static_cast<std::ptrdiff_t>(sectors), false);
        const auto first = static_cast<std::size_t>(gap.begin() - used.begin());
        used.resize(std::max(used.size(), first + sectors));
        std::fill_n(used.begin() + static_cast<std::ptrdiff_t>(first), sectors, true);
        setTableEntry(header, slot, first, sectors, records[slot].time);
        out.writeAt(first * sectorSize, stored);
    }
    out.writeAt(0, header);
    out.finish();
}

} // namespace terrane
