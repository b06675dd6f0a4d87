#include "luanti/block_encoder.hpp"

#include "formats/bytes.hpp"

#include <zstd.h>

namespace terrane {

BlockEncoder::BlockEncoder() : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx)
{
    if (!compressor_)
        throw std::bad_alloc();
}

std::string_view BlockEncoder::encode(const MapBlock& block)
{
    std::string& result =
        block.isUniform ? uniform_[{block.palette[block.indices[0]], block.light[0], block.isUnderground}] : encoded_;
    if (!block.isUniform || result.empty()) {
        serialise(block);
        compressInto(result);
    }
    return result;
}

void BlockEncoder::serialise(const MapBlock& block)
{
    std::vector<std::uint8_t> isUsed(block.palette.size());
    for (const std::uint16_t index : block.indices)
        isUsed[index] = 1;
    std::map<std::string_view, std::uint16_t> ids;
    std::vector<std::uint16_t> bigEndianIds(block.palette.size());
    bool hasParam2 = false;
    for (std::size_t index = 0; index < block.palette.size(); ++index)
        if (isUsed[index] != 0) {
            const auto next = static_cast<std::uint16_t>(ids.size());
            bigEndianIds[index] = std::byteswap(ids.emplace(block.palette[index]->name, next).first->second);
            hasParam2 = hasParam2 || block.palette[index]->param2 != 0;
        }
    int dayNightDifferences = 0;
    for (const std::uint8_t light : block.light)
        dayNightDifferences |= (light ^ light >> 4) & 15;

    raw_.clear();
    append(raw_, static_cast<std::uint8_t>((block.isUnderground ? 1 : 0) | (dayNightDifferences != 0 ? 2 : 0)));
    append(raw_, std::uint16_t{0xffff}); // The light is complete on every side.
    append(raw_, ~std::uint32_t{0});     // It has never been active.
    append(raw_, std::uint8_t{0});
    append(raw_, static_cast<std::uint16_t>(ids.size()));
    for (const auto& [name, id] : ids) {
        append(raw_, id);
        append(raw_, static_cast<std::uint16_t>(name.size()));
        raw_ += name;
    }
    raw_ += "\2\2"; // A node has two bytes of content and two of parameters.
    std::array<std::uint16_t, MapBlock::volume> content{};
    std::ranges::transform(block.indices, content.begin(), [&](std::uint16_t index) { return bigEndianIds[index]; });
    std::array<std::uint8_t, MapBlock::volume> param2{};
    if (hasParam2)
        std::ranges::transform(block.indices, param2.begin(),
                               [&](std::uint16_t index) { return block.palette[index]->param2; });
    for (const std::span<const std::byte> plane : std::initializer_list<std::span<const std::byte>>{
             std::as_bytes(std::span(content)), std::as_bytes(std::span(block.light)),
             std::as_bytes(std::span(param2))})
        raw_.append(reinterpret_cast<const char*>(plane.data()), plane.size());
    // There is no metadata, no object and no timer. A timer would take 10 bytes.
    raw_.append("\0\0\0\0\12\0\0", 7);
}

void BlockEncoder::compressInto(std::string& result)
{
    constexpr char version = 29;
    result.resize_and_overwrite(1 + ZSTD_compressBound(raw_.size()), [this](char* bytes, std::size_t room) {
        bytes[0] = version;
        const std::size_t size = ZSTD_compressCCtx(compressor_.get(), bytes + 1, room - 1, raw_.data(), raw_.size(), 1);
        return ZSTD_isError(size) != 0 ? 0 : 1 + size;
    });
    if (result.empty()) // With that much room, nothing else can go wrong.
        throw std::bad_alloc();
}

} // namespace terrane
