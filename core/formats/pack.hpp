#pragma once

#include "formats/zip_archive.hpp"

#include <boost/json/parse_options.hpp>
#include <boost/json/value.hpp>

#include <optional>

namespace terrane {

/// One file of a pack.
struct PackFile {
    /// Names the file and its pack, for messages.
    std::string label;
    std::string bytes;
    /// The pack's place in its stack, from the bottom.
    std::size_t pack = 0;

    struct JsonError {
        std::ptrdiff_t line;
        std::string cause;
    };

    static boost::json::parse_options jsonOptions();
    /// Takes what the game's lenient parser takes: comments, trailing commas, and anything after the value.
    std::expected<boost::json::value, JsonError> tryJson() const;
    boost::json::value json() const;
};

/// A game jar, a resource pack, a data pack or a mod, as a zip or a folder. One thread at a time may use it.
class Pack {
public:
    static constexpr std::size_t maxFileSize = 64 << 20;

    /// `content` is the folder to read: "assets" or "data".
    Pack(const std::filesystem::path& path, std::string_view content);

    const std::filesystem::path& path() const { return path_; }
    bool isFolder() const { return !zip_; }
    /// Returns whether it has that folder, or else a pack.mcmeta.
    bool isRecognised() const { return root_.has_value(); }
    bool isForBedrock() const;

    /// Returns a file beside the content's folder, such as "pack.mcmeta".
    std::optional<PackFile> topFile(std::string_view name) const;
    /// Returns the folders of the overlays for a game's pack format, or else for the newest that the pack supports.
    std::vector<std::string> overlays(std::optional<double> format) const;
    /// Returns the folders of a data pack's overlays in a game with that format. Overlays came with format 18.
    std::vector<std::string> dataOverlays(int format) const
    {
        return format < 18 ? std::vector<std::string>() : overlays(format);
    }
    /// Returns the lowest and the highest format that it says it is for, if it says.
    std::optional<std::pair<float, float>> formats() const;
    /// Returns the lower-case path below the content's folder and the number of each file. Later ones cover earlier.
    std::vector<std::pair<std::string, std::size_t>> files(std::span<const std::string> overlays) const;

    /// The name is relative to the pack.
    const std::string& nameOf(std::size_t file) const { return names_[file]; }
    PackFile read(std::size_t file) const;

private:
    std::filesystem::path path_;
    std::string content_;
    std::optional<ZipArchive> zip_;
    /// A zip's names are in the order of its entries.
    std::vector<std::string> names_, lowerNames_;
    std::optional<std::string> root_;
};

/// Returns the format of the data packs that a game reads, or 0 if it is no game or too old to make land from.
int dataPackFormatOf(const Pack& game);

} // namespace terrane
