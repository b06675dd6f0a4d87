#include "formats/pack.hpp"

#include "base/text.hpp"
#include "formats/json_fields.hpp"
#include "system/files.hpp"

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parser.hpp>

#include <set>

namespace terrane {
namespace {

/// Lists the files in and below a folder, apart from hidden ones. A folder that links lead to twice is listed once.
std::vector<std::string> namesBelow(const std::filesystem::path& folder)
{
    namespace fs = std::filesystem;
    constexpr std::size_t maxEntries = 1'000'000;
    std::vector<std::string> names;
    std::set linked{identityOf(folder)};
    const std::size_t prefix = (folder / "").generic_string().size();
    std::size_t count = 0;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink |
                                                         fs::directory_options::skip_permission_denied);
         at != fs::recursive_directory_iterator(); ++at) {
        if (++count > maxEntries)
            throwError(ErrorCode::TooLarge, "it holds more than the limit of {} files", maxEntries);
        std::string name = at->path().generic_string().substr(prefix);
        std::error_code broken;
        const bool isFolder = at->is_directory(broken);
        if (name[name.rfind('/') + 1] == '.' ||
            (isFolder && isLink(at->path()) && !linked.insert(identityOf(at->path())).second))
            at.disable_recursion_pending();
        else if (!isFolder)
            names.push_back(std::move(name));
    }
    std::ranges::sort(names);
    return names;
}

/// Returns the folder that holds the content, which a download from a code host wraps in one more.
std::optional<std::string> rootAmong(std::span<const std::string> names, std::string_view content)
{
    std::set<std::string_view> roots;
    for (const std::string_view name : names) {
        const std::size_t slash = name.find('/') + 1;
        if (name.starts_with(content) || name == "pack.mcmeta")
            return "";
        if (name.substr(slash).starts_with(content))
            roots.insert(name.substr(0, slash));
    }
    if (roots.size() > 1)
        throwError(ErrorCode::Unsupported, "it holds several packs ({}); choose each by itself",
                   joined(roots | std::views::take(4)));
    return roots.empty() ? std::nullopt : std::optional<std::string>(*roots.begin());
}

/// A format is a number, or a major and a minor one.
float majorOf(const boost::json::value& format)
{
    return jsonFields::numberOf(format.is_array() && !format.get_array().empty() ? format.get_array().front() : format,
                                "format");
}

const char* keyOfFormats(const boost::json::value& entry)
{
    for (const char* key : {"supported_formats", "pack_format"})
        if (jsonFields::find(entry, key) != nullptr)
            return key;
    return "formats";
}

std::pair<float, float> formatsOf(const boost::json::value& entry)
{
    using namespace jsonFields;
    if (const value* low = find(entry, "min_format"))
        return {majorOf(*low), majorOf(require(entry, "max_format"))};
    const value& formats = require(entry, keyOfFormats(entry));
    if (formats.is_object())
        return {majorOf(require(formats, "min_inclusive")), majorOf(require(formats, "max_inclusive"))};
    const bool isRange = formats.is_array() && !formats.get_array().empty();
    return {majorOf(formats), majorOf(isRange ? formats.get_array().back() : formats)};
}

} // namespace

boost::json::parse_options PackFile::jsonOptions()
{
    boost::json::parse_options options;
    options.max_depth = 512;
    options.numbers = boost::json::number_precision::precise;
    options.allow_comments = options.allow_trailing_commas = options.allow_invalid_utf8 = true;
    return options;
}

std::expected<boost::json::value, PackFile::JsonError> PackFile::tryJson() const
{
    const std::string text = toUtf8(bytes);
    boost::json::parser parser(boost::json::storage_ptr(), jsonOptions());
    parser.reset(boost::json::make_shared_resource<boost::json::monotonic_resource>(text.size()));
    boost::system::error_code error;
    const std::size_t read = parser.write_some(text, error);
    if (!error)
        return parser.release();
    return std::unexpected(JsonError{1 + std::ranges::count(std::string_view(text).substr(0, read), '\n'),
                                     error == boost::json::error::too_deep
                                         ? std::format("it nests too deep for the limit of {}", jsonOptions().max_depth)
                                         : error.message()});
}

boost::json::value PackFile::json() const
{
    auto parsed = tryJson();
    if (!parsed)
        throwError(ErrorCode::Damaged, "{}: its JSON is broken on line {}: {}", label, parsed.error().line,
                   parsed.error().cause);
    return *std::move(parsed);
}

Pack::Pack(const std::filesystem::path& path, std::string_view content)
    : path_(path), content_(std::format("{}/", content))
{
    if (std::filesystem::is_directory(path)) {
        names_ = namesBelow(path);
    } else {
        if (!readStart(path, 2).starts_with("PK"))
            throwError(ErrorCode::Unsupported, "it is neither a zip, a jar nor a folder");
        for (const ZipArchive::Entry& entry : zip_.emplace(path).entries())
            names_.push_back(entry.name);
    }
    lowerNames_ = {std::from_range, names_ | std::views::transform(lowered)};
    root_ = rootAmong(lowerNames_, content_);
}

bool Pack::isForBedrock() const
{
    return !root_ && std::ranges::any_of(names_, [](std::string_view name) { return name.ends_with("manifest.json"); });
}

std::optional<PackFile> Pack::topFile(std::string_view name) const
{
    const auto found = std::ranges::find(lowerNames_, root_.value_or("").append(name));
    return found == lowerNames_.end() ? std::nullopt
                                      : std::optional(read(static_cast<std::size_t>(found - lowerNames_.begin())));
}

std::vector<std::string> Pack::overlays(std::optional<double> format) const
{
    using namespace jsonFields;
    const std::optional<PackFile> description = topFile("pack.mcmeta");
    if (!description)
        return {};
    const value json = description->json();
    return within(description->label, [&] {
        std::vector<std::string> folders;
        const value* listed = find(json, "overlays");
        if (listed == nullptr)
            return folders;
        const double wanted = format ? *format : formatsOf(require(json, "pack")).second;
        for (const value& entry : listOf(require(*listed, "entries"), "entries"))
            if (const auto [low, high] = formatsOf(entry); low <= wanted && wanted <= high)
                folders.push_back(lowered(textOf(require(entry, "directory"), "directory")) + '/');
        return folders;
    });
}

std::optional<std::pair<float, float>> Pack::formats() const
{
    const std::optional<PackFile> description = topFile("pack.mcmeta");
    if (!description)
        return std::nullopt;
    const Result<std::pair<float, float>> stated =
        attempt([&] { return formatsOf(jsonFields::require(description->json(), "pack")); });
    return stated ? std::optional(*stated) : std::nullopt;
}

std::vector<std::pair<std::string, std::size_t>> Pack::files(std::span<const std::string> overlays) const
{
    std::vector<std::pair<std::string, std::size_t>> found;
    for (std::size_t layer = 0; layer <= overlays.size(); ++layer) {
        const std::string prefix = root_.value_or("") + (layer == 0 ? "" : overlays[layer - 1]) + content_;
        for (std::size_t file = 0; file < lowerNames_.size(); ++file)
            if (lowerNames_[file].starts_with(prefix))
                found.emplace_back(lowerNames_[file].substr(prefix.size()), file);
    }
    return found;
}

PackFile Pack::read(std::size_t file) const
{
    PackFile result{names_[file] + " in " + path_.filename().string(), {}};
    jsonFields::within(result.label, [&] {
        const ZipArchive::Entry* entry = zip_ ? &zip_->entries()[file] : nullptr;
        if (entry == nullptr)
            result.bytes = readStart(path_ / names_[file], maxFileSize + 1);
        if ((entry != nullptr ? entry->size : result.bytes.size()) > maxFileSize)
            throwError(ErrorCode::TooLarge, "it is larger than the limit of {} MiB", maxFileSize >> 20);
        if (zip_)
            zip_->unpack(*entry, [&](std::string_view part) { result.bytes += part; });
    });
    return result;
}

int dataPackFormatOf(const Pack& game)
{
    using namespace jsonFields;
    const std::optional<PackFile> file = game.topFile("version.json");
    const value version = file ? file->json() : value();
    // These pair a data version with its format, for a game that does not state it.
    constexpr auto formats = std::to_array<std::pair<float, float>>({{0, 0},
                                                                     {3337, 12},
                                                                     {3463, 15},
                                                                     {3578, 18},
                                                                     {3698, 26},
                                                                     {3837, 41},
                                                                     {3953, 48},
                                                                     {4080, 57},
                                                                     {4189, 61},
                                                                     {4325, 71},
                                                                     {4435, 80},
                                                                     {4438, 81},
                                                                     {4554, 88},
                                                                     {4671, 94},
                                                                     {4786, 101},
                                                                     {4903, 107},
                                                                     {4990, 117}});
    const float dataVersion = std::max(numberOr(version, "world_version", 0), 0.0f);
    const float known =
        std::prev(std::ranges::upper_bound(formats, dataVersion, {}, &std::pair<float, float>::first))->second;
    const value* stated = find(version, "pack_version");
    return static_cast<int>(stated == nullptr ? known
                                              : numberOr(*stated, "data_major", numberOr(*stated, "data", known)));
}

} // namespace terrane
