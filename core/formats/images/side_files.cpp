#include "formats/images/side_files.hpp"

#include "base/text.hpp"
#include "formats/images/gis_text.hpp"

#include <array>

namespace terrane {
namespace {

/// Returns the possible names, in order of preference.
std::vector<std::string> sideFileNames(const std::filesystem::path& file, SideFile kind)
{
    const std::string name = file.filename().string();
    const std::string stem = file.stem().string();
    const std::string extension = lowered(file.extension().string());
    switch (kind) {
    case SideFile::AuxXml: return {name + ".aux.xml"};
    case SideFile::Mask: return {name + ".msk"};
    case SideFile::Projection: return {stem + ".prj"};
    case SideFile::Header: return {stem + ".hdr", name + ".hdr"};
    case SideFile::WorldFile: break;
    }
    if (extension.size() < 3)
        return {stem + ".wld"};
    return {stem + extension.substr(0, 2) + extension.back() + 'w', name + 'w', stem + ".wld"};
}

/// Merely viewing a raster in a GIS leaves an .aux.xml of statistics, which should not count as a change of the land.
bool holdsOnlyStatistics(const std::filesystem::path& auxXml)
{
    constexpr std::array<std::string_view, 6> used{"<NoDataValue", "<Scale",        "<Offset",
                                                   "<UnitType",    "<GeoTransform", "<SRS"};
    const Result<std::string> xml = attempt([&] { return toUtf8(readWhole(auxXml)); });
    return xml && std::ranges::none_of(used, [&](std::string_view element) { return xml->contains(element); });
}

} // namespace

SideFiles sideFilesOf(const std::filesystem::path& file)
{
    namespace fs = std::filesystem;
    const std::string stem = lowered(file.stem().string());
    std::vector<fs::path> candidates;
    std::error_code error;
    for (fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error);
         !error && entry != fs::directory_iterator(); entry.increment(error))
        if (std::error_code broken; entry->path().filename() != file.filename() &&
                                    lowered(entry->path().filename().string()).starts_with(stem) &&
                                    entry->is_regular_file(broken))
            candidates.push_back(entry->path().filename());
    std::ranges::sort(candidates);

    using enum SideFile;
    SideFiles found;
    for (const SideFile kind : {AuxXml, Header, WorldFile, Projection, Mask})
        for (const std::string& name : sideFileNames(file, kind)) {
            auto match = std::ranges::find(candidates, fs::path(name));
            if (match == candidates.end())
                match = std::ranges::find(candidates, lowered(name),
                                          [](const fs::path& other) { return lowered(other.string()); });
            if (match != candidates.end())
                found.emplace(kind, file.parent_path() / *match);
        }
    // These formats have their own headers, so a .hdr beside such a file belongs to another file.
    constexpr std::array<std::string_view, 4> selfDescribing{".png", ".tif", ".tiff", ".asc"};
    if (std::ranges::contains(selfDescribing, lowered(file.extension().string())))
        found.erase(Header);
    if (found.contains(AuxXml) && holdsOnlyStatistics(found.at(AuxXml)))
        found.erase(AuxXml);
    return found;
}

std::filesystem::path preferredSideFileOf(const std::filesystem::path& file, SideFile kind)
{
    return file.parent_path() / sideFileNames(file, kind).front();
}

} // namespace terrane
