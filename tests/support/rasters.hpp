#pragma once

// Writes elevation files byte by byte, so that tests depend on none of the libraries that read them.

#include "formats/compression.hpp"

#include <boost/crc.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

namespace terrane::testing {

template <class Sample, std::endian Order = std::endian::little>
std::string packed(const std::vector<Sample>& samples)
{
    std::string bytes;
    for (const Sample sample : samples) {
        auto stored = std::bit_cast<std::array<char, sizeof(Sample)>>(sample);
        if (Order != std::endian::native)
            std::ranges::reverse(stored);
        bytes.append(stored.data(), stored.size());
    }
    return bytes;
}

template <class Sample>
std::vector<Sample> gridOf(int width, int height, const std::function<double(int, int)>& heightAt)
{
    std::vector<Sample> samples;
    samples.reserve(static_cast<std::size_t>(width) * height);
    for (int at = 0; at < width * height; ++at)
        samples.push_back(static_cast<Sample>(heightAt(at % width, at / width)));
    return samples;
}

inline std::string asciiGridOf(int width, int height, const std::function<double(int, int)>& heightAt)
{
    std::string text = std::format("ncols {}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 1\n", width, height);
    for (const double sample : gridOf<double>(width, height, heightAt))
        text += std::format("{} ", sample);
    return text;
}

/// Builds one directory of an uncompressed little-endian TIFF, with a strip for each plane.
class TiffPage {
public:
    TiffPage(std::uint16_t width, std::uint16_t height, std::uint16_t bits, std::vector<std::string> planes)
        : planes_(std::move(planes))
    {
        shorts(256, {width}).shorts(257, {height}).shorts(258, {bits}).shorts(262, {1}).shorts(278, {height});
    }

    TiffPage& shorts(std::uint16_t tag, const std::vector<std::uint16_t>& values)
    {
        return set(tag, {3, values.size(), packed(values)});
    }
    TiffPage& doubles(std::uint16_t tag, const std::vector<double>& values)
    {
        return set(tag, {12, values.size(), packed(values)});
    }
    TiffPage& text(std::uint16_t tag, const std::string& value)
    {
        return set(tag, {2, value.size() + 1, value + '\0'});
    }

    /// Returns a file of this page, and of `next` after it if there is one.
    std::string file(const TiffPage* next = nullptr) const
    {
        std::string bytes("II*\0\0\0\0\0", 8);
        TiffPage(*this).appendTo(bytes, 4);
        if (next)
            TiffPage(*next).appendTo(bytes, bytes.size() - 4);
        return bytes;
    }

private:
    struct Entry {
        std::uint16_t type;
        std::size_t count;
        std::string bytes;
    };

    TiffPage& set(std::uint16_t tag, Entry entry)
    {
        entries_[tag] = std::move(entry);
        return *this;
    }

    /// `link` is where the directory's offset belongs.
    void appendTo(std::string& bytes, std::size_t link)
    {
        const auto word = [](std::size_t value) { return packed<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
        Entry& offsets = entries_[273] = {4, planes_.size(), {}};
        Entry& counts = entries_[279] = {4, planes_.size(), {}};
        for (const std::string& plane : planes_) {
            offsets.bytes += word(bytes.size());
            counts.bytes += word(plane.size());
            bytes += plane;
        }
        std::string directory = packed<std::uint16_t>({static_cast<std::uint16_t>(entries_.size())});
        for (auto& [tag, entry] : entries_) {
            directory += packed<std::uint16_t>({tag, entry.type}) + word(entry.count);
            directory += entry.bytes.size() > 4 ? word(bytes.size()) : (entry.bytes + word(0)).substr(0, 4);
            bytes += entry.bytes;
        }
        bytes.replace(link, 4, word(bytes.size()));
        bytes += directory + word(0);
    }

    std::vector<std::string> planes_;
    std::map<std::uint16_t, Entry> entries_;
};

/// Returns a PNG of one row. `chunks` are names and contents that go before the pixels.
inline std::string pngRow(std::uint32_t width, char bits, char colourType, const std::string& row,
                          std::vector<std::pair<std::string, std::string>> chunks = {})
{
    const std::string size = packed<std::uint32_t, std::endian::big>({width, 1});
    chunks.emplace(chunks.begin(), "IHDR", size + bits + colourType + std::string(3, '\0'));
    chunks.emplace_back("IDAT", deflated('\0' + row, Wrapper::Zlib));
    chunks.emplace_back("IEND", "");
    std::string bytes = "\x89PNG\r\n\x1a\n";
    for (const auto& [name, content] : chunks) {
        const std::string body = name + content;
        boost::crc_32_type crc;
        crc.process_bytes(body.data(), body.size());
        append(bytes, static_cast<std::uint32_t>(content.size()));
        bytes += body;
        append(bytes, crc.checksum());
    }
    return bytes;
}

} // namespace terrane::testing
