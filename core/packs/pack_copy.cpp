#include "packs/pack_copy.hpp"

#include "base/text.hpp"
#include "formats/zip_archive.hpp"
#include "system/files.hpp"

#include <zip.h>

#include <map>

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// Holds each file's content by its path in the pack.
using PackContent = std::map<std::string, std::string>;

/// An overlay's data lies in a folder of its own. Licences travel with what they cover.
bool belongsInCopy(std::string_view name)
{
    const std::vector<std::string_view> parts = split(name, '/');
    if (parts.size() == 1)
        return name == "pack.mcmeta" || name == "pack.png" || name.starts_with("licen");
    return parts.size() > 1 && (parts[0] == "data" || (parts.size() > 2 && parts[1] == "data"));
}

/// A download often wraps the pack in one more folder, where the game would not find it.
PackContent contentOf(std::span<const std::string> names, const std::function<std::string(std::size_t)>& read)
{
    constexpr std::string_view description = "pack.mcmeta";
    std::optional<std::string> root;
    for (const std::string& name : names)
        if (fs::path(lowered(name)).filename() == description &&
            (!root || name.size() - description.size() < root->size()))
            root = name.substr(0, name.size() - description.size());
    if (!root)
        throwError(ErrorCode::Invalid, "it has no pack.mcmeta, without which Minecraft ignores it");
    PackContent content;
    std::size_t total = 0;
    for (std::size_t file = 0; file < names.size(); ++file) {
        if (!names[file].starts_with(*root))
            continue;
        // Terrane reads names in any letter case, and the game only in lower case.
        const std::string name = names[file].substr(root->size());
        if (const std::string lower = lowered(name); belongsInCopy(lower))
            total += (content[lower.starts_with("licen") ? name : lower] = read(file)).size();
        if (total > maxFileBytes)
            throwError(ErrorCode::TooLarge, "it has more than {} MiB of data", maxFileBytes >> 20);
    }
    return content;
}

PackContent contentOfFolder(const fs::path& folder)
{
    std::vector<std::string> names;
    for (const fs::path& file : valueOrThrow(listTree(folder)).files)
        if (is_regular_file(file))
            names.push_back(file.lexically_relative(folder).generic_string());
    return contentOf(names, [&](std::size_t file) { return readWhole(folder / names[file]); });
}

PackContent contentOfZip(const fs::path& zip)
{
    const ZipArchive archive(zip);
    const std::vector names(std::from_range, archive.entries() | std::views::transform(&ZipArchive::Entry::name));
    return contentOf(names, [&](std::size_t file) {
        if (archive.entries()[file].size > maxFileBytes)
            throwError(ErrorCode::TooLarge, "{} has more than {} MiB", names[file], maxFileBytes >> 20);
        std::string bytes;
        archive.unpack(archive.entries()[file], [&](std::string_view part) { bytes += part; });
        return bytes;
    });
}

void writeZip(const PackContent& content, const fs::path& file)
{
    constexpr zip_uint16_t firstDayOf1980 = 1 << 5 | 1;
    constexpr zip_uint32_t quickLevel = 3;
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
        zip_open(file.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
    if (!archive)
        throwError(ErrorCode::Io, "cannot write {}", file.string());
    const auto fail = [&] {
        throwError(ErrorCode::Io, "cannot write {}: {}", file.string(), zip_strerror(archive.get()));
    };
    for (const auto& [name, bytes] : content) {
        zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_GUESS);
        if (index < 0) {
            zip_source_free(source);
            fail();
        }
        zip_file_set_dostime(archive.get(), static_cast<zip_uint64_t>(index), 0, firstDayOf1980, 0);
        zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, quickLevel);
    }
    if (zip_close(archive.get()) != 0)
        fail();
    std::ignore = archive.release(); // Closing has freed it.
}

} // namespace

void copyPackAsZip(const fs::path& pack, const fs::path& zip)
{
    const Result<> copied =
        attempt([&] { writeZip(is_directory(pack) ? contentOfFolder(pack) : contentOfZip(pack), zip); });
    if (!copied)
        throwError(copied.error().code, "the pack {} cannot be copied: {}", pack.string(), copied.error().message);
}

} // namespace terrane
