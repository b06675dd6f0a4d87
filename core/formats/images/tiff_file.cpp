#include "formats/images/tiff_file.hpp"

#include "system/files.hpp"

#include <cstdio>

namespace terrane {
namespace {

/// Paths are wide on Windows, where libtiff has a second function for them.
template <class Letter>
TIFF* openTiff(const Letter* file, TIFFOpenOptions* options)
{
    // The file is not memory-mapped, since it may be rewritten while it is read.
    if constexpr (std::is_same_v<Letter, char>)
        return TIFFOpenExt(file, "rm", options);
    else
        return TIFFOpenWExt(file, "rm", options);
}

} // namespace

TiffFile::TiffFile(const std::filesystem::path& file)
{
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 2 * maxFileBytes);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    TIFFOpenOptionsSetErrorHandlerExtR(
        options.get(),
        [](TIFF*, void* self, const char*, const char* format, va_list values) {
            auto& message = static_cast<TiffFile*>(self)->message_;
            std::ignore = std::vsnprintf(message.data(), message.size(), format, values);
            return 1;
        },
        this);
    waitWhileHeld(file, std::ios::in);
    tiff_.reset(openTiff(file.c_str(), options.get()));
    require(tiff_ != nullptr);
}

void TiffFile::require(bool succeeded) const
{
    if (!succeeded)
        throwError(ErrorCode::Damaged, "it is cut short or damaged: {}", message_.data());
}

std::string_view TiffFile::text(std::uint32_t tag) const
{
    const std::string_view stored(values<char>(tag, TIFF_ASCII));
    return stored.substr(0, stored.find('\0'));
}

/// How libtiff returns a tag depends on whether its release knows the tag.
std::pair<const void*, std::size_t> TiffFile::find(std::uint32_t tag, TIFFDataType type) const
{
    const TIFFField* known = TIFFFindField(get(), tag, type);
    if (known == nullptr)
        return {};
    const void* data = nullptr;
    std::uint16_t shortCount = 0;
    std::uint32_t count = 0;
    if (TIFFFieldSetGetCountSize(known) == sizeof(count))
        TIFFGetField(get(), tag, &count, &data);
    else if (TIFFFieldSetGetCountSize(known) == sizeof(shortCount))
        TIFFGetField(get(), tag, &shortCount, &data);
    else if (type == TIFF_ASCII && TIFFGetField(get(), tag, &data) != 0 && data != nullptr)
        return {data, std::strlen(static_cast<const char*>(data))};
    return {data, data == nullptr ? 0 : count + shortCount};
}

} // namespace terrane
