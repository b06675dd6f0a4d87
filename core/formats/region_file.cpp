#include "formats/region_file.hpp"

#include "base/text.hpp"
#include "formats/compression.hpp"

namespace terrane {
namespace {

constexpr std::size_t sectorSize = 4096;
constexpr std::size_t regionHeaderSize = 2 * sectorSize;
constexpr unsigned char storedApart = 128;

std::string apartName(RegionFile::Place region, int slot)
{
    return std::format("c.{}.{}.mcc", region.x * RegionFile::side + slot % RegionFile::side,
                       region.z * RegionFile::side + slot / RegionFile::side);
}

} // namespace

std::optional<RegionFile::Place> RegionFile::Place::ofFile(const std::filesystem::path& file)
{
    constexpr int furthest = 60'000;
    const std::string name = lowered(file.filename().string());
    const std::vector<std::string_view> parts = split(name, '.');
    if (parts.size() != 4 || parts[0] != "r" || parts[3] != "mca")
        return std::nullopt;
    const std::optional<int> x = parseNumber<int>(parts[1]);
    const std::optional<int> z = parseNumber<int>(parts[2]);
    if (!x || !z || std::min(*x, *z) < -furthest || std::max(*x, *z) > furthest)
        return std::nullopt;
    return Place{*x, *z};
}

std::optional<RegionFile::Place> RegionFile::Place::ofFileOrChunk(const std::filesystem::path& file)
{
    const std::string name = lowered(file.filename().string());
    const std::vector<std::string_view> parts = split(name, '.');
    if (parts.size() != 4 || parts[0] != "c" || parts[3] != "mcc")
        return ofFile(file);
    const std::optional<int> x = parseNumber<int>(parts[1]);
    const std::optional<int> z = parseNumber<int>(parts[2]);
    return x && z ? std::optional(Place{*x >> 5, *z >> 5}) : std::nullopt;
}

bool RegionFile::resembles(std::string_view start)
{
    if (start.size() < sectorSize)
        return false;
    int plausible = 0;
    int implausible = 0;
    for (std::size_t slot = 0; slot < slots; ++slot)
        if (const auto location = load<std::uint32_t>(&start[4 * slot]))
            ++(location >> 8 >= 2 && location >> 8 < 1 << 16 && (location & 255) > 0 && (location & 255) < 64
                   ? plausible
                   : implausible);
    return plausible > 8 * implausible;
}

RegionFile::RegionFile(std::filesystem::path file) : file_(std::move(file)), header_(readStart(file_, regionHeaderSize))
{
    if (!header_.empty() && header_.size() < regionHeaderSize)
        abortWith("it is cut short within its header");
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

RegionFile::Record RegionFile::record(int slot)
{
    if (!has(slot))
        return {};
    std::string sectors((entry(slot) & 255) * sectorSize, '\0');
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>((entry(slot) >> 8) * sectorSize))
        .read(sectors.data(), std::ssize(sectors));
    ByteReader in(std::string_view(sectors).substr(0, static_cast<std::size_t>(stream_.gcount())));
    const std::string_view bytes = in.take(in.get<std::uint32_t>());
    if (bytes.empty() || entry(slot) >> 8 < 2)
        abortWith("it is damaged: its record is empty, or lies in the header");
    return {std::string(bytes), entry(slots + slot)};
}

std::string_view RegionFile::inflate(int slot, std::string& buffer)
{
    std::string bytes = record(slot).bytes;
    const auto compression = static_cast<unsigned char>(bytes.at(0));
    if (compression >= storedApart) {
        const std::optional<Place> place = Place::ofFile(file_);
        if (!place)
            abortWith("it lies in a file of its own, which only a region with its usual name can find");
        bytes.replace(1, std::string::npos, readWhole(file_.parent_path() / apartName(*place, slot)));
    }
    const std::string_view data = std::string_view(bytes).substr(1);
    switch (compression % storedApart) {
    case 1: return inflateInto(buffer, data, Wrapper::Gzip, largestChunk);
    case 2: return inflateInto(buffer, data, Wrapper::Zlib, largestChunk);
    case 3: return buffer = data;
    case 4: return unpackLz4Into(buffer, data, largestChunk);
    default: abortWith("it has the unknown compression {}", compression % storedApart);
    }
}

RegionFile::Record RegionFile::recordOf(std::string_view nbt)
{
    return {'\2' + deflated(nbt, Wrapper::Zlib)};
}

void RegionFile::write(const std::filesystem::path& folder, Place place, std::span<const Record> records)
{
    constexpr std::size_t mostSectors = 255;
    OutputFile out(folder / place.fileName());
    out.write(std::string(regionHeaderSize, '\0'));
    std::string locations;
    std::string times;
    for (int slot = 0; slot < slots; ++slot) {
        std::string_view bytes = records[slot].bytes;
        const std::string marker(1, static_cast<char>(bytes.empty() ? 0 : bytes.front() | storedApart));
        if (bytes.size() + 4 > mostSectors * sectorSize) {
            writeFile(folder / apartName(place, slot), bytes.substr(1));
            bytes = marker;
        }
        const std::size_t sectors = bytes.empty() ? 0 : (bytes.size() + 4 + sectorSize - 1) / sectorSize;
        append(locations, static_cast<std::uint32_t>(bytes.empty() ? 0 : out.position() / sectorSize << 8 | sectors));
        append(times, records[slot].time);
        std::string stored;
        append(stored, static_cast<std::uint32_t>(bytes.size()));
        stored.append(bytes).resize(sectors * sectorSize);
        out.write(stored);
    }
    out.writeAt(0, locations + times);
    out.finish();
}

} // namespace terrane
