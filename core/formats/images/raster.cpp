#include "formats/images/raster.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {

void RasterTags::completeFrom(const RasterTags& other)
{
    const auto complete = [&](auto member) {
        if (!(this->*member))
            this->*member = other.*member;
    };
    complete(&RasterTags::noData);
    complete(&RasterTags::scaling);
    complete(&RasterTags::metresPerHeightUnit);
    complete(&RasterTags::transform);
    complete(&RasterTags::mapUnit);
}

float Decoding::voidMark(std::optional<double> ofFile) const
{
    const double none = std::nan("");
    return static_cast<float>(voids == Voids::None ? none : noData.value_or(ofFile.value_or(none)));
}

Elevation decodeRaw(std::string_view bytes, const RawLayout& layout, float voidMark)
{
    Elevation image;
    image.format = "raw";
    image.reserve(layout.width, layout.height);
    const std::size_t needed = layout.skippedBytes + (layout.height - 1) * layout.bytesPerRow +
                               ((layout.width - 1) * layout.samplesPerPixel + 1) * layout.type.bits / 8;
    if (bytes.size() < needed)
        throwError(ErrorCode::Damaged, "it is cut short: {} x {} samples of {} bits need {} bytes, and it has {}",
                   layout.width, layout.height, layout.type.bits, needed, bytes.size());
    image.fullRange = layout.type.fullRange();
    image.samples.resize(layout.width * layout.height);
    for (std::size_t row = 0; row < layout.height; ++row)
        layout.type.unpack(&bytes[layout.skippedBytes + row * layout.bytesPerRow], 0, layout.samplesPerPixel,
                           std::span(image.samples).subspan(row * layout.width, layout.width));
    std::ranges::replace(image.samples, voidMark, std::nanf(""));
    return image;
}

} // namespace terrane
