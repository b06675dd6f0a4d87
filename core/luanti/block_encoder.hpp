#pragma once

#include "luanti/map_block.hpp"

struct ZSTD_CCtx_s;

namespace terrane {

/// Makes the bytes that Luanti's map database holds for a map block, in its version 29. One thread at a time may use
/// it.
class BlockEncoder {
public:
    BlockEncoder();

    /// The result is valid until the next call. The palette's nodes must outlive the encoder.
    std::string_view encode(const MapBlock& block);

private:
    void serialise(const MapBlock& block);
    void compressInto(std::string& result);

    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> compressor_;
    std::string raw_, encoded_;
    /// Most map blocks are all sunlit air or all stone.
    std::map<std::tuple<const MappedNode*, std::uint8_t, bool>, std::string> uniform_;
};

} // namespace terrane
