#pragma once

#include "formats/compression.hpp"

#include <map>
#include <mutex>

namespace terrane {

/// Builds one compressed stream from pieces that any thread adds in any order. Pieces are kept on disk.
class DeflateSpool {
public:
    DeflateSpool(std::filesystem::path scratch, Wrapper wrapper)
        : scratch_(std::move(scratch)), wrapper_(wrapper), spool_(scratch_)
    {
    }

    void add(std::int64_t order, std::string_view bytes);
    /// Returns the uncompressed size of all pieces so far.
    std::uint64_t size() const { return size_; }
    void finishInto(OutputFile& out);

private:
    struct Piece {
        std::uint64_t offset, packedSize, size, checksum;
    };

    std::filesystem::path scratch_;
    Wrapper wrapper_;
    std::mutex mutex_;
    OutputFile spool_;
    std::map<std::int64_t, Piece> pieces_;
    std::uint64_t size_ = 0;
};

} // namespace terrane
