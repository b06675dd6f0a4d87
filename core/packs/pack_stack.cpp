#include "packs/pack_stack.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "packs/json_fields.hpp"

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parser.hpp>

namespace terrane {
namespace {

namespace fs = std::filesystem;
using namespace jsonFields;

/// Returns the folder that holds `assets`, which a download from a code host wraps in one more.
std::string rootAmong(std::span<const std::string> names)
{
    std::set<std::string> roots;
    for (const std::string& name : names) {
        const std::size_t slash = name.find('/') + 1;
        if (lowered(name.substr(0, slash)) == "assets/" || lowered(name) == "pack.mcmeta")
            return "";
        if (lowered(name.substr(slash, 7)) == "assets/")
            roots.insert(lowered(name.substr(0, slash)));
    }
    if (roots.size() > 1)
        throwError(ErrorCode::Unsupported, "it holds several packs ({}); choose each by itself",
                   joined(roots | std::views::take(4)));
    if (!roots.empty())
        return *roots.begin();
    if (std::ranges::any_of(names, [](const std::string& name) { return name.ends_with("manifest.json"); }))
        throwError(ErrorCode::Unsupported, "it is for Bedrock Edition, and only Java Edition's packs are read");
    throwError(ErrorCode::Unsupported,
               "it has no assets folder, so it is no game jar, resource pack or mod with blocks");
}

bool isAboutBlocks(std::string_view path)
{
    path.remove_prefix(path.find('/') + 1);
    return path.starts_with("blockstates/") || path.starts_with("models/") || path.starts_with("textures/");
}

/// A format is a number, or a major and a minor one.
float majorOf(const value& format)
{
    return numberOf(format.is_array() && !format.get_array().empty() ? format.get_array().front() : format, "format");
}

std::pair<float, float> formatsOf(const value& entry)
{
    if (const value* low = find(entry, "min_format"))
        return {majorOf(*low), majorOf(require(entry, "max_format"))};
    const value& formats = require(entry, find(entry, "pack_format") != nullptr ? "pack_format" : "formats");
    if (formats.is_object())
        return {majorOf(require(formats, "min_inclusive")), majorOf(require(formats, "max_inclusive"))};
    const bool isRange = formats.is_array() && !formats.get_array().empty();
    return {majorOf(formats), majorOf(isRange ? formats.get_array().back() : formats)};
}

std::optional<double> formatOfGame(const value& version)
{
    const value* formats = find(version, "pack_version");
    if (formats == nullptr || formats->is_number())
        return formats == nullptr ? std::nullopt : std::optional(majorOf(*formats));
    return numberOr(*formats, "resource_major", numberOr(*formats, "resource", 0));
}

} // namespace

boost::json::value PackFile::json() const
{
    const std::string text = toUtf8(bytes);
    boost::json::parse_options options;
    options.max_depth = 64;
    options.allow_comments = options.allow_trailing_commas = options.allow_invalid_utf8 = true;
    boost::json::parser parser(boost::json::storage_ptr(), options);
    parser.reset(boost::json::make_shared_resource<boost::json::monotonic_resource>(text.size()));
    boost::system::error_code error;
    const std::size_t read = parser.write_some(text, error);
    if (error)
        throwError(ErrorCode::Damaged, "{}: its JSON is broken on line {}: {}", label,
                   1 + std::ranges::count(std::string_view(text).substr(0, read), '\n'), error.message());
    return parser.release();
}

PackStack::PackStack(std::span<const fs::path> packs)
{
    for (const fs::path& path : packs)
        if (const Result<> added = attempt([&] { add(path); }); !added)
            failures_.push_back({added.error().code, std::format("{}: {}", path.string(), added.error().message)});
    for (const std::string& path : files_ | std::views::keys)
        if (const std::size_t folder = path.find("/blockstates/"); folder != std::string::npos)
            namespaces_.insert(path.substr(0, folder));
}

void PackStack::add(const fs::path& path)
{
    Pack pack{fullPath(path), {}, {}};
    if (fs::is_directory(path)) {
        for (const fs::path& file : valueOrThrow(listTree(pack.path)).files)
            pack.names.push_back(file.lexically_relative(pack.path).generic_string());
    } else {
        if (!readStart(path, 2).starts_with("PK"))
            throwError(ErrorCode::Unsupported, "it is neither a zip, a jar nor a folder");
        for (const ZipArchive::Entry& entry : pack.zip.emplace(path).entries())
            pack.names.push_back(entry.name);
    }
    const std::string root = rootAmong(pack.names);
    const std::vector names(std::from_range, pack.names | std::views::transform(lowered));
    const std::size_t number = packs_.size();
    packs_.push_back(std::move(pack));
    const auto fileNamed = [&](const char* name) {
        const auto found = std::ranges::find(names, root + name);
        return found == names.end()
                   ? std::nullopt
                   : std::optional(read(Location{number, static_cast<std::size_t>(found - names.begin())}));
    };
    if (const std::optional<PackFile> version = fileNamed("version.json"); version && !format_)
        format_ = attempt([&] { return formatOfGame(version->json()); }).value_or(std::nullopt);

    std::vector<std::string> folders{""};
    if (const std::optional<PackFile> description = fileNamed("pack.mcmeta")) {
        const Result<> described = attempt([&] { folders.append_range(overlaysOf(*description)); });
        if (!described) // The pack serves without its overlays.
            failures_.push_back(described.error());
    }
    for (const std::string& folder : folders) {
        const std::string prefix = root + folder + "assets/";
        for (const auto& [file, name] : names | std::views::enumerate)
            if (name.starts_with(prefix) && isAboutBlocks(std::string_view(name).substr(prefix.size())))
                files_.insert_or_assign(name.substr(prefix.size()), Location{number, static_cast<std::size_t>(file)});
    }
}

std::vector<std::string> PackStack::overlaysOf(const PackFile& description) const
{
    const value json = description.json();
    return within(description.label, [&] {
        std::vector<std::string> folders;
        const value* overlays = find(json, "overlays");
        if (overlays == nullptr)
            return folders;
        const double format = format_ ? *format_ : formatsOf(require(json, "pack")).second;
        for (const value& entry : listOf(require(*overlays, "entries"), "entries"))
            if (const auto [low, high] = formatsOf(entry); low <= format && format <= high)
                folders.push_back(lowered(textOf(require(entry, "directory"), "directory")) + '/');
        return folders;
    });
}

bool PackStack::hasGame() const
{
    // A large pack may copy some of the game's own parent models, but has no reason to copy the first of them.
    return has("minecraft/blockstates/stone.json") && has("minecraft/models/block/cube_all.json") &&
           has("minecraft/models/block/block.json");
}

std::string PackStack::pathOf(std::string_view id, std::string_view folder, std::string_view ending)
{
    const std::size_t colon = id.find(':');
    std::string path(colon == std::string_view::npos ? "minecraft" : id.substr(0, colon));
    return lowered(path.append("/").append(folder).append("/").append(id.substr(colon + 1)).append(ending));
}

PackFile PackStack::read(Location location) const
{
    const Pack& pack = packs_[location.pack];
    const std::string& name = pack.names[location.file];
    PackFile file{name + " in " + pack.path.filename().string(), {}, location.pack};
    within(file.label, [&] {
        const ZipArchive::Entry* entry = pack.zip ? &pack.zip->entries()[location.file] : nullptr;
        if (entry == nullptr)
            file.bytes = readStart(pack.path / name, maxFileSize + 1);
        if ((entry != nullptr ? entry->size : file.bytes.size()) > maxFileSize)
            throwError(ErrorCode::TooLarge, "it is larger than the limit of {} MiB", maxFileSize >> 20);
        if (pack.zip)
            pack.zip->unpack(*entry, [&](std::string_view part) { file.bytes += part; });
    });
    return file;
}

std::optional<PackFile> PackStack::read(const std::string& path) const
{
    const auto found = files_.find(path);
    return found == files_.end() ? std::nullopt : std::optional(read(found->second));
}

std::vector<std::string> PackStack::paths() const
{
    return {std::from_range, files_ | std::views::keys};
}

} // namespace terrane
