#include "generate/generator.hpp"

#include "system/files.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace terrane {

namespace {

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

Result<std::shared_ptr<const Generator>> Generator::create(const GeneratorType& type, const Recipe& recipe)
{
    return attempt([&] {
               return std::shared_ptr<const Generator>(
                   new Generator(std::make_shared<RunningGenerator>(type, recipe), std::make_shared<Landscape>()));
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
        return declarations().dataDigest;
    std::uint64_t digest = declarations().dataDigest;
    for (const Watch& watch : declarations().watched | std::views::values)
        digest += watch.isData ? 0 : watch.stamp;
    // Two versions of a file that the world keeps can have equal sizes and times.
    for (const Asset& asset : recipe().assets | std::views::values)
        digest = digestOf(asset.digest, digest);
    return digest;
}

std::set<std::filesystem::path> Generator::watchedFolders() const
{
    std::set<std::filesystem::path> folders;
    for (const auto& [path, watch] : declarations().watched) {
        std::error_code missing;
        if (watch.isTree)
            folders.merge(listTree(path).value_or(FileTree{{}, {path}}).folders);
        else
            folders.insert(std::filesystem::is_directory(path, missing) ? path : path.parent_path());
    }
    return folders;
}

bool Generator::isOutdated() const
{
    return std::ranges::any_of(declarations().watched, [](const auto& entry) {
        return entry.second.stampNow(entry.first) != entry.second.stamp;
    });
}

Result<Tile> Generator::tile(const TileRequest& request, const std::stop_token& stop) const
{
    return attempt([&] { return land_.tile(request, stop); });
}

Result<TerraneSpawn> Generator::spawnPlace() const
{
    const Result<TerraneSpawn> place = running_->instance->spawn();
    if (!place)
        return std::unexpected(running_->withSubject(place.error()));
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

/// A course is laid to be hashed. Any value will do if that fails, since the area's tiles then fail too.
std::uint64_t Generator::localDigest(const Area& area, int step) const
{
    return attempt([&] { return land_.digest(area, step); }).value_or(1);
}

std::optional<int> Generator::groundUnder(const Piece& piece) const
{
    return land_.groundAt(piece.anchor(), piece.pad ? Stage::Upto::Paths : Stage::Upto::Pads);
}

} // namespace terrane
