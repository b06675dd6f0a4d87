#include "generate/generator.hpp"

#include "base/profiler.hpp"
#include "generate/biomes.hpp"
#include "generate/reshaping.hpp"

#include <terrane/random.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace terrane {

namespace {

/// A plugin is told where its files are now. The cache's key keeps the stored paths, which a move does not change.
Recipe withLocatedFiles(const GeneratorType& type, Recipe recipe)
{
    for (const SettingSpec& spec : type.settings)
        if (spec.type == SettingType::File)
            recipe.settings[spec.key] = recipe.fileOf(spec.key).string();
    return recipe;
}

TileRequest requestAt(glm::ivec2 place)
{
    return {{chunkOf(place.x), chunkOf(place.y)}, 1, true};
}

std::optional<int> groundIn(const Grounds& grounds, glm::ivec2 place)
{
    const std::int16_t ground = grounds[pillarAt(withinChunk(place.x), withinChunk(place.y))];
    return ground == noGround ? std::nullopt : std::optional<int>(ground);
}

class UnavailableInstance final : public GeneratorInstance {
public:
    explicit UnavailableInstance(const Error& why) : error_{why.code, "is needed for that, but " + why.message}
    {
        declarations_.biomes.push_back({"minecraft:plains", defaultTint});
    }

    const Declarations& declarations() const override { return declarations_; }
    bool hasLand() const override { return false; }
    Result<Tile> tile(const TileRequest& /*request*/, const Guides& /*guides*/,
                      const std::stop_token& /*stop*/) const override
    {
        return std::unexpected(error_);
    }
    Result<TerraneSpawn> spawn() const override { return std::unexpected(error_); }
    Result<std::uint64_t> fingerprint(const Area& /*area*/) const override { return std::unexpected(error_); }

private:
    Error error_;
    Declarations declarations_;
};

} // namespace

Generator::Running::Running(const GeneratorType& type, Recipe wanted)
    : recipe(type.fit(std::move(wanted))),
      plugin(type.plugin),
      baseSave(type.baseSaveOf(recipe)),
      instance(type.start(type, withLocatedFiles(type, recipe))),
      biomes(withCommonBiomes(instance->declarations().biomes))
{
}

Result<std::shared_ptr<const Generator>> Generator::create(const GeneratorType& type, const Recipe& recipe)
{
    return attempt([&] {
               return std::shared_ptr<const Generator>(
                   new Generator(std::make_shared<Running>(type, recipe), std::make_shared<Landscape>()));
           })
        .transform_error([&](const Error& error) {
            return Error{error.code, std::format("the generator {} cannot start: {}", type.plugin.id, error.message)};
        });
}

Result<std::shared_ptr<const Generator>> Generator::create(const GeneratorCatalogue& catalogue, const Recipe& recipe)
{
    return catalogue.forRecipe(recipe).and_then([&](const GeneratorType& type) { return create(type, recipe); });
}

std::shared_ptr<const Generator> Generator::placeholder(const Recipe& recipe)
{
    Plugin plugin;
    plugin.table = std::make_shared<TerraneGenerator>(
        TerraneGenerator{sizeof(TerraneGenerator), 0, nullptr,
                         [](const TerraneGenerator*, const TerraneSetup*) -> void* { return nullptr; }, nullptr,
                         [](const void*, const TerraneTileRequest*, TerraneTile*) {}, nullptr});
    return valueOrThrow(create(valueOrThrow(GeneratorType::read(plugin)), recipe));
}

std::shared_ptr<const Generator> Generator::unavailable(const Recipe& recipe, const Error& why)
{
    const auto start = [why](const GeneratorType&, const Recipe&) {
        return std::make_unique<UnavailableInstance>(why);
    };
    return valueOrThrow(create({{}, {}, start}, recipe));
}

std::uint64_t Generator::inputsDigest() const
{
    if (declarations().hasFingerprints)
        return 0;
    std::uint64_t digest =
        std::ranges::fold_left(declarations().watched | std::views::values, std::uint64_t(), std::plus());
    // Two versions of a file that the world keeps can have equal sizes and times.
    for (const Asset& asset : recipe().assets | std::views::values)
        digest = digestOf(asset.digest, digest);
    return digest;
}

/// Any value will do after a failure, since the generator then cannot make the area's tiles either.
std::uint64_t Generator::fingerprint(const Area& area) const
{
    return declarations().hasFingerprints ? running_->instance->fingerprint(area).value_or(1) : 0;
}

std::set<std::filesystem::path> Generator::watchedFolders() const
{
    std::set<std::filesystem::path> folders;
    for (const std::filesystem::path& path : declarations().watched | std::views::keys) {
        std::error_code missing;
        folders.insert(std::filesystem::is_directory(path, missing) ? path : path.parent_path());
    }
    return folders;
}

bool Generator::isOutdated() const
{
    return std::ranges::any_of(declarations().watched,
                               [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

void Generator::sendWarningsTo(Warn listener) const
{
    {
        const std::scoped_lock lock(running_->mutex);
        running_->warn = std::move(listener);
    }
    forwardWarnings(declarations().warnings);
}

void Generator::forwardWarnings(std::span<const std::string> warnings) const
{
    constexpr std::size_t maxWarnings = 20;
    for (const std::string& warning : warnings) {
        const std::scoped_lock lock(running_->mutex);
        if (running_->warn && running_->warned.size() < maxWarnings && running_->warned.insert(warning).second)
            running_->warn(
                {running_->warned.size() < maxWarnings ? warning : warning + "; any more will go unreported"});
    }
}

Error Generator::withSubject(const Error& error) const
{
    return {error.code, std::format("the generator {} {}", recipe().generator, error.message)};
}

Result<Tile> Generator::tile(const TileRequest& request, const std::stop_token& stop) const
{
    return attempt([&] { return guidedTile(request, guidesFor(request.area()), stop); });
}

Tile Generator::guidedTile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const
{
    static const Guides none;
    const ProfileScope scope(Zone::Generate);
    const bool follows = guideReach().has_value();
    Tile tile = valueOrThrow(
        running_->instance->tile(request, follows ? guides : none, stop).transform_error([this](const Error& error) {
            return withSubject(error);
        }));
    forwardWarnings(tile.warnings);
    if (follows ? !guides.paints() : guides.empty())
        return tile;
    const std::vector<TerraneGuide> columns = guidesOfColumns(follows ? guides.paintsOnly() : guides, request);
    if (!follows)
        shiftColumns(tile, columns, recipe().height);
    if (guides.paints())
        paintColumns(tile, columns, guides.names, biomes(), looks());
    return tile;
}

Result<TerraneSpawn> Generator::spawnPlace() const
{
    const Result<TerraneSpawn> place = running_->instance->spawn();
    if (!place)
        return std::unexpected(withSubject(place.error()));
    return TerraneSpawn{std::clamp(place->x, -worldReach, worldReach), std::clamp(place->z, -worldReach, worldReach),
                        std::isfinite(place->yaw) ? place->yaw : 0};
}

Result<Spawn> Generator::spawn(std::optional<glm::ivec2> chosen) const
{
    return attempt([&] {
        const TerraneSpawn place = chosen ? TerraneSpawn{chosen->x, chosen->y, 0} : valueOrThrow(spawnPlace());
        glm::ivec3 voxel(place.x, 0, place.z);
        const Surface surface =
            valueOrThrow(tile({.position = columnOf(voxel), .surfaceOnly = true})).surfaces[pillarOf(voxel)];
        constexpr int defaultGround = 63;
        const int floor = std::max(surface.ground, surface.water).value_or(defaultGround);
        voxel.y = std::clamp(floor + 1, recipe().height.min, recipe().height.max + 1);
        return Spawn{voxel, place.yaw};
    });
}

std::shared_ptr<const Generator> Generator::withLandscape(std::shared_ptr<const Landscape> landscape) const
{
    return landscape == landscape_ ? shared_from_this()
                                   : std::shared_ptr<const Generator>(new Generator(running_, std::move(landscape)));
}

Guides Generator::guidesFor(const Area& area) const
{
    Guides guides = landscape_->strokesReaching(reachFrom(area));
    for (const Piece& piece : landscape_->pieces()->reaching(reachFrom(area)))
        if (const std::optional<Guides::Pad> pad = piece.padding())
            guides.pads.emplace_back(*pad).level +=
                groundWithoutPads(piece.anchor()).value_or(piece.ground) - piece.ground;
    return guides;
}

/// Hashes the inputs of a pad's height, since computing the height would generate a tile.
std::uint64_t Generator::localDigest(const Area& area) const
{
    Guides guides = landscape_->strokesReaching(reachFrom(area));
    std::uint64_t levels = 0;
    for (const Piece& piece : landscape_->pieces()->reaching(reachFrom(area)))
        if (const std::optional<Guides::Pad> pad = piece.padding()) {
            guides.pads.push_back(*pad);
            levels = sdk::scramble(levels +
                                   landscape_->strokesReaching(reachFrom(requestAt(piece.anchor()).area())).digest() +
                                   static_cast<std::uint64_t>(piece.ground));
        }
    return guides.digest() + levels;
}

std::shared_ptr<const Grounds> Generator::groundsUnder(const Guides& guides, const TileRequest& request) const
{
    constexpr std::size_t maxCached = Pieces::maxCount + 4096;
    const std::tuple key(request.position, request.step, guides.digest());
    {
        const std::scoped_lock lock(running_->mutex);
        if (const auto found = running_->grounds.find(key); found != running_->grounds.end())
            return found->second;
    }
    const auto grounds = std::make_shared<Grounds>();
    std::ranges::transform(guidedTile(request, guides, {}).surfaces, grounds->begin(), [](const Surface& surface) {
        return static_cast<std::int16_t>(surface.ground.value_or(noGround));
    });
    const std::scoped_lock lock(running_->mutex);
    if (running_->grounds.size() >= maxCached)
        running_->grounds.clear();
    running_->grounds.emplace(key, grounds);
    return grounds;
}

std::shared_ptr<const Grounds> Generator::grounds(ColumnPos tile, int step) const
{
    const TileRequest request{tile, step, true};
    return groundsUnder(guidesFor(request.area()), request);
}

std::optional<int> Generator::groundAt(glm::ivec2 place) const
{
    return groundIn(*grounds(requestAt(place).position, 1), place);
}

std::optional<int> Generator::groundWithoutPads(glm::ivec2 place) const
{
    const TileRequest request = requestAt(place);
    return groundIn(*groundsUnder(landscape_->strokesReaching(reachFrom(request.area())), request), place);
}

std::optional<int> Generator::groundUnder(const Piece& piece) const
{
    return piece.pad ? groundWithoutPads(piece.anchor()) : groundAt(piece.anchor());
}

} // namespace terrane
