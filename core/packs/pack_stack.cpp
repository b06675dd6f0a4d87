#include "packs/pack_stack.hpp"

#include "base/text.hpp"
#include "formats/json_fields.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;
using namespace jsonFields;

bool isAboutBlocks(std::string_view path)
{
    path.remove_prefix(path.find('/') + 1);
    return path.starts_with("blockstates/") || path.starts_with("models/") || path.starts_with("textures/");
}

std::optional<double> formatOfGame(const value& version)
{
    const value* formats = find(version, "pack_version");
    if (formats == nullptr || formats->is_number())
        return formats == nullptr ? std::nullopt : std::optional(numberOf(*formats, "pack_version"));
    return numberOr(*formats, "resource_major", numberOr(*formats, "resource", 0));
}

} // namespace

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
    Pack pack(fullPath(path), "assets");
    if (pack.isForBedrock())
        throwError(ErrorCode::Unsupported, "it is for Bedrock Edition, and only Java Edition's packs are read");
    if (!pack.isRecognised())
        throwError(ErrorCode::Unsupported,
                   "it has no assets folder, so it is no game jar, resource pack or mod with blocks");
    if (const std::optional<PackFile> version = pack.topFile("version.json"); version && !format_)
        format_ = attempt([&] { return formatOfGame(version->json()); }).value_or(std::nullopt);

    const Result<std::vector<std::string>> overlays = attempt([&] { return pack.overlays(format_); });
    if (!overlays) // The pack serves without its overlays.
        failures_.push_back(overlays.error());
    for (auto& [name, file] : pack.files(overlays.value_or(std::vector<std::string>())))
        if (isAboutBlocks(name))
            files_.insert_or_assign(std::move(name), Location{packs_.size(), file});
    packs_.push_back(std::move(pack));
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

std::optional<PackFile> PackStack::read(const std::string& path) const
{
    const auto found = files_.find(path);
    if (found == files_.end())
        return std::nullopt;
    PackFile file = packs_[found->second.pack].read(found->second.file);
    file.pack = found->second.pack;
    return file;
}

std::vector<std::string> PackStack::paths() const
{
    return {std::from_range, files_ | std::views::keys};
}

} // namespace terrane
