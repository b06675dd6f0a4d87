#pragma once

#include "formats/images/raster.hpp"

#include <map>

namespace terrane {

/// The keys and values, in lower case, that head an ESRI ASCII grid or fill an ESRI or ENVI .hdr file.
class GridHeader {
public:
    /// Returns nothing if the text is neither kind of .hdr file.
    static std::optional<GridHeader> parse(std::string_view text);

    void add(std::string_view key, std::string_view value);
    bool has(std::string_view key) const { return values_.contains(key); }

    // These accessors throw on a value that is missing or impossible.
    std::size_t width() const { return count(isEnvi_ ? "samples" : "ncols"); }
    std::size_t height() const { return count(isEnvi_ ? "lines" : "nrows"); }
    RasterTags tags() const { return isEnvi_ ? enviTags() : esriTags(); }
    /// `chosen` replaces the header's sample type.
    RawLayout layout(const std::filesystem::path& file, std::size_t fileBytes, std::optional<SampleType> chosen) const;
    bool statesSignedness() const { return isEnvi_ || has("pixeltype"); }

private:
    std::string_view text(std::string_view key) const;
    std::optional<double> number(std::string_view key) const;
    std::size_t count(std::string_view key, std::optional<std::size_t> fallback = {}) const;
    RasterTags esriTags() const;
    RasterTags enviTags() const;
    SampleType esriType(const std::filesystem::path& file, std::size_t fileBytes) const;
    SampleType enviType() const;

    std::map<std::string, std::string, std::less<>> values_;
    bool isEnvi_ = false;
};

} // namespace terrane
