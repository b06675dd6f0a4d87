#include "datapack/data/game_data.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/json_fields.hpp"
#include "formats/releases.hpp"

#include <boost/json/serialize.hpp>
#include <terrane/random.hpp>

namespace terrane::worldgen {
namespace {

/// Returns why the game would pass over a file that seems to be meant for its land. The path starts at a namespace.
std::optional<std::string> misplacementOf(std::string_view path)
{
    static const std::vector<std::string_view> registries =
        split("biome carver configured_carver configured_feature density_function feature flat_level_generator_preset "
              "material_condition "
              "material_rule multi_noise_biome_source_parameter_list noise noise_settings placed_feature "
              "processor_list structure "
              "structure_set template_pool world_preset",
              ' ');
    const std::vector<std::string_view> parts = split(path, '/');
    if (parts.size() > 2 && parts[1] != "structure" && std::ranges::contains(registries, parts[1]))
        return std::format("its folder belongs in {}/worldgen", parts[0]);
    if (parts.size() < 4 || parts[1] != "worldgen")
        return std::nullopt;
    if (!std::ranges::contains(registries, parts[2]))
        if (const std::string_view nearest = nearestSpelling(parts[2], registries);
            editDistance(nearest, parts[2]) <= 2)
            return std::format("the game's folder is called {}", nearest);
    if (!path.ends_with(".json") && path.contains(".json"))
        return "its name must end in .json";
    return std::nullopt;
}

bool isAboutLand(std::string_view path)
{
    path.remove_prefix(path.find('/') + 1);
    return path.ends_with(".json") &&
           (path.starts_with("worldgen/") || path.starts_with("dimension") || path.starts_with("tags/"));
}

std::uint64_t digestOfText(std::string_view text, std::uint64_t digest)
{
    for (const char letter : text)
        digest = (digest ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return sdk::scramble(digest);
}

/// Turns "worldgen/density_function" into "density function".
std::string nameOfRegistry(std::string_view registry)
{
    std::string name(registry.substr(registry.rfind('/') + 1));
    std::ranges::replace(name, '_', ' ');
    return name;
}

} // namespace

GameData::GameData(const std::filesystem::path& game, std::span<const std::filesystem::path> packs, Warn warn)
    : warn_(std::move(warn))
{
    add(game, true);
    for (const std::filesystem::path& pack : packs)
        add(pack, false);
}

void GameData::add(const std::filesystem::path& path, bool isGame)
{
    jsonFields::within(path.string(), [&] {
        const Pack& pack = packs_.emplace_back(path, "data");
        if (pack.isForBedrock())
            throwError(ErrorCode::Unsupported, "it is for Bedrock Edition, and only Java Edition's packs are read");
        if (isGame)
            readVersion(pack);
        else if (!pack.isRecognised())
            throwError(ErrorCode::Unsupported, "it has no data folder and no pack.mcmeta, so it is no data pack");
        if (const auto description = pack.topFile("pack.mcmeta");
            description && jsonFields::find(description->json(), "filter") != nullptr)
            warn(std::format("{}: its \"filter\" is ignored, so the files that it hides still count", path.string()));
        for (auto& [name, file] : pack.files(pack.dataOverlays(packFormat_))) {
            if (const std::optional<std::string> reason = isGame ? std::nullopt : misplacementOf(name))
                warn(std::format("{} is not used: {}", (path / pack.nameOf(file)).string(), *reason));
            if (!isAboutLand(name))
                continue;
            std::vector<Location>& locations = files_[std::move(name)];
            if (!locations.empty() && locations.back().pack == packs_.size() - 1) // An overlay covers even a tag.
                locations.pop_back();
            locations.push_back({packs_.size() - 1, file});
        }
    });
}

void GameData::readVersion(const Pack& game)
{
    std::optional<PackFile> file = game.topFile("version.json");
    if (!file)
        throwError(ErrorCode::Unsupported, "it has no version.json, so it is not the game's jar; a data pack belongs "
                                           "in the setting `packs`");
    const Document document(*std::move(file));
    const Json version(document);
    dataVersion_ = version["world_version"].integer();
    digest_ = sdk::scramble(static_cast<std::uint64_t>(dataVersion_));
    if (dataVersion_ < since::java1194)
        throwError(ErrorCode::Unsupported, "it is Minecraft {}, and only releases from 1.19.4 on are read",
                   version["id"].text());
    if (!game.isRecognised())
        throwError(
            ErrorCode::Unsupported,
            "it has no data folder; a server's jar keeps the game in META-INF/versions, so use that or a client's");
    if (dataVersion_ > Release::newest().dataVersion)
        warn(std::format("Minecraft {} is newer than Terrane knows, so its land may differ from the game's",
                         version["id"].text()));
    else if (dataVersion_ >= since::java263)
        warn(std::format("the land of Minecraft {} has not been checked against the game", version["id"].text()));
    packFormat_ = dataPackFormatOf(game);
}

void GameData::reviewUnusedFiles()
{
    std::set<std::pair<std::size_t, std::size_t>> unused;
    for (const std::vector<Location>& locations : files_ | std::views::values)
        if (const auto [pack, file] = locations.back(); pack > 0 && !loaded_.contains({pack, file}))
            unused.emplace(pack, file);
    for (const auto& [pack, file] : unused)
        if (const auto parsed = packs_[pack].read(file).tryJson(); !parsed)
            warn(std::format(
                "{}:{}: its JSON is broken: {}; this dimension does not use it, but Minecraft will refuse the pack",
                (packs_[pack].path() / packs_[pack].nameOf(file)).string(), parsed.error().line, parsed.error().cause));
}

void GameData::warn(const std::string& message)
{
    if (warnings_.insert(message).second && warn_)
        warn_(message);
}

Json GameData::keep(PackFile file, std::string_view name)
{
    const Document& document = documents_.emplace_back(std::move(file));
    digest_ += digestOfText(serialize(document.root), digestOfText(name, 0));
    return Json(document);
}

Json GameData::load(Location location)
{
    const auto found = loaded_.find({location.pack, location.file});
    if (found != loaded_.end())
        return found->second;
    const Pack& pack = packs_[location.pack];
    PackFile file = pack.read(location.file);
    file.label = (pack.path() / pack.nameOf(location.file)).string();
    const std::string name = lowered(pack.nameOf(location.file));
    const Json json = keep(std::move(file), std::string_view(name).substr(name.find("data/")));
    loaded_.emplace(std::pair(location.pack, location.file), json);
    return json;
}

Json GameData::adopt(std::string label, std::string text)
{
    return keep({std::move(label), std::move(text)}, "");
}

const std::vector<GameData::Location>* GameData::locate(std::string_view registry, std::string_view id) const
{
    const std::size_t colon = id.find(':');
    const auto found = files_.find(std::format("{}/{}/{}.json", id.substr(0, colon), registry, id.substr(colon + 1)));
    return found == files_.end() ? nullptr : &found->second;
}

std::optional<Json> GameData::find(std::string_view registry, std::string_view id)
{
    const std::vector<Location>* locations = locate(registry, id);
    return locations != nullptr ? std::optional(load(locations->back())) : std::nullopt;
}

Json GameData::resolve(std::string_view registry, const Json& reference)
{
    if (!reference.isText())
        return reference;
    if (const std::optional<Json> found = find(registry, reference.id()))
        return *found;
    const std::vector<std::string> known = ids(registry);
    // A name that is right in another namespace is the likeliest to be meant.
    const std::string id = reference.id();
    const auto elsewhere =
        std::ranges::find_if(known, [&](std::string_view other) { return other.ends_with(id.substr(id.find(':'))); });
    const std::string_view meant = elsewhere != known.end() ? std::string_view(*elsewhere) : nearestSpelling(id, known);
    reference.fail("no pack has the {} {:?}{}", nameOfRegistry(registry), id,
                   known.empty() ? "" : std::format("; did you mean {:?}?", meant));
}

Json GameData::require(std::string_view registry, std::string_view id)
{
    if (const std::optional<Json> found = find(registry, id))
        return *found;
    throwError(ErrorCode::NotFound, "{}: the game lacks the {} {}", packs_.front().path().string(),
               nameOfRegistry(registry), id);
}

std::vector<std::string> GameData::ids(std::string_view registry) const
{
    const std::string folder = std::format("/{}/", registry);
    std::vector<std::string> found;
    for (const std::string_view path : files_ | std::views::keys)
        if (const std::size_t slash = path.find('/'); slash < path.size() && path.substr(slash).starts_with(folder)) {
            const std::string_view name = path.substr(slash + folder.size());
            found.push_back(std::format("{}:{}", path.substr(0, slash), name.substr(0, name.rfind('.'))));
        }
    std::ranges::sort(found);
    return found;
}

// NOLINTBEGIN(misc-no-recursion): `Nesting` limits the depth.

std::vector<std::string> GameData::members(std::string_view registry, const Json& set)
{
    std::vector<std::string> found;
    for (const Json& item : set.oneOrMany()) {
        const Json name = item.isObject() ? item["id"] : item;
        const Nesting::Level level(nesting_, name);
        if (!name.text().starts_with('#')) {
            if (item.flagOr("required", true) || !registry.contains('/') || locate(registry, name.id()) != nullptr)
                found.push_back(name.id());
        } else if (const std::vector<std::string>* inner = tag(registry, withNamespace(name.text().substr(1)))) {
            found.append_range(*inner);
        } else if (item.flagOr("required", true)) {
            name.fail("no pack has the {} tag {:?}", nameOfRegistry(registry), name.text());
        }
    }
    Names seen;
    std::erase_if(found, [&](const std::string& id) { return !seen.insert(id).second; });
    return found;
}

const std::vector<std::string>* GameData::tag(std::string_view registry, std::string_view id)
{
    const bool isPlural = dataVersion_ < since::singularTags && !registry.contains('/');
    const std::string folder = std::format("tags/{}{}", registry, isPlural ? "s" : "");
    const std::string key = std::format("{} {}", folder, id);
    if (const auto known = tags_.find(key); known != tags_.end())
        return &known->second;
    const std::vector<Location>* locations = locate(folder, id);
    if (locations == nullptr)
        return nullptr;
    std::vector<std::string> found;
    for (const Location location : *locations) {
        const Json file = load(location);
        if (file.flagOr("replace", false))
            found.clear();
        found.append_range(members(registry, file["values"]));
    }
    // The sum of its files does not tell in which order they came.
    if (locations->size() > 1)
        digest_ += digestOfText(joined(found), digestOfText(key, 0));
    return &(tags_[key] = std::move(found));
}

// NOLINTEND(misc-no-recursion)

} // namespace terrane::worldgen
