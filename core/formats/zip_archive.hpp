#pragma once

#include "formats/bytes.hpp"

#include <ctime>
#include <functional>
#include <memory>
#include <span>
#include <vector>

struct zip;

namespace terrane {

/// Reads a zip or a jar. One thread at a time may use it.
class ZipArchive {
public:
    struct Entry {
        std::string name;
        std::uint64_t index, size;
        std::uint32_t checksum;
        std::time_t modified;
    };

    explicit ZipArchive(const std::filesystem::path& file);

    /// Lists the files, with `/` between folders.
    std::span<const Entry> entries() const { return entries_; }
    /// Passes a file's content to `take` in parts, which come to no more than the entry's size.
    void unpack(const Entry& entry, const std::function<void(std::string_view)>& take) const;

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::vector<Entry> entries_;
};

} // namespace terrane
