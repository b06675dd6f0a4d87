#include "generate/generator_check.hpp"

#include "base/profiler.hpp"
#include "generate/generator.hpp"
#include "generate/seams.hpp"

#include <terrane/random.hpp>

#include <mutex>
#include <ranges>

namespace terrane {
namespace {

constexpr int siteCount = 48;
constexpr int siteSide = 4;
/// Caves that open to the sky are left out of the far view.
constexpr int maxPercentPastTolerance = 5;
constexpr std::array farSteps{2, 4, 8, 32, 128};

std::uint64_t digestOfTile(const Tile& tile)
{
    std::uint64_t digest = 0;
    const auto add = [&](auto... numbers) {
        ((digest = sdk::scramble(digest + static_cast<std::uint64_t>(numbers) + 1)), ...);
    };
    for (const Chunk& chunk : tile.chunks) {
        const Chunk canonical = chunk.canonical();
        for (const Block block : canonical.palette())
            add(block.number());
        add(digestOf({reinterpret_cast<const char*>(canonical.planes().data()), canonical.planes().size_bytes()}));
    }
    for (const Surface& surface : tile.surfaces)
        add(surface.ground.value_or(TERRANE_NO_LEVEL), surface.water.value_or(TERRANE_NO_LEVEL), surface.biome,
            surface.tint, surface.canopy.number(), surface.canopyHeight, surface.canopyCover);
    for (const std::uint16_t biome : tile.biomeCells.numbers.values)
        add(biome);
    return digest;
}

std::string levelsOf(const Surface& surface)
{
    const auto text = [](std::optional<int> level) { return level ? std::to_string(*level) : "none"; };
    return std::format("ground {} and water {}", text(surface.ground), text(surface.water));
}

/// With a tolerance, only the ground is compared.
bool agree(const Surface& one, const Surface& other, std::optional<int> tolerance)
{
    if (!tolerance)
        return one.ground == other.ground && one.water == other.water;
    return one.ground && other.ground ? std::abs(*one.ground - *other.ground) <= *tolerance
                                      : one.ground == other.ground;
}

class Checker {
public:
    Checker(const GeneratorType& type, const Recipe& recipe, GeneratorCheckResult& result)
        : type_(type), recipe_(recipe), result_(result), generator_(valueOrThrow(Generator::create(type, recipe)))
    {
        // A site is a square of tiles. Half of the sites lie close to the spawn, in case the world is small, and the
        // last one spans x = 0 and z = 0.
        const TerraneSpawn spawn = valueOrThrow(generator_->spawnPlace());
        sdk::Random random(1, 0, 0);
        for (int site = 1; site < siteCount; ++site) {
            const int reach = site % 2 == 0 ? 200 : 20;
            const int x = chunkOf(spawn.x) + random.between(-reach, reach);
            sites_.push_back({x, chunkOf(spawn.z) + random.between(-reach, reach)});
        }
        sites_.push_back({-siteSide / 2, -siteSide / 2});
        std::ranges::sort(sites_);
        sites_.erase(std::ranges::unique(sites_).begin(), sites_.end());
    }

    const Generator& generator() const { return *generator_; }

    void checkSeams()
    {
        SeamFinder finder;
        for (const ColumnPos corner : sites_) {
            std::vector<Tile> tiles;
            for (int at = 0; at < siteSide * siteSide; ++at) {
                const TileRequest request{{corner.x + at % siteSide, corner.z + at / siteSide}};
                tiles.push_back(at % 5 == 0 ? remember(request) : valueOrThrow(generator_->tile(request)));
                // Where a map ends, it is cut on purpose.
                const std::optional<Area> bounds = generator_->bounds();
                if (bounds && bounds->joinedWith(request.area().grownBy(1)) != *bounds)
                    continue;
                if (at % siteSide > 0)
                    finder.add(tiles[at - 1], tiles[at], 0, request.name());
                if (at >= siteSide)
                    finder.add(tiles[at - siteSide], tiles[at], 1, request.name());
            }
        }
        result_.problems.append_range(finder.problems());
    }

    void checkFarAgainstNear()
    {
        const std::optional<int> tolerance = generator_->declarations().farTolerance;
        std::optional<std::string> example;
        int columns = 0;
        int differing = 0;
        for (const auto& [index, corner] : sites_ | std::views::enumerate) {
            const int step = farSteps[index % farSteps.size()];
            const int shift = std::countr_zero(static_cast<unsigned>(step));
            const TileRequest request{{corner.x >> shift, corner.z >> shift}, step, true};
            const Tile far = remember(request);
            // Take the near tile that starts at one of the far tile's columns.
            const glm::ivec2 start = glm::ivec2(corner.x, corner.z) * chunkSide >> shift << shift;
            const Tile near = valueOrThrow(generator_->tile({{chunkOf(start.x), chunkOf(start.y)}, 1, !tolerance}));
            const glm::ivec2 first = (start - request.corner()) / step;
            for (int z = 0; z < chunkSide; z += step)
                for (int x = 0; x < chunkSide; x += step, ++columns) {
                    const Surface& close = near.surfaces[pillarAt(x, z)];
                    const Surface& distant = far.surfaces[pillarAt(first.x + x / step, first.y + z / step)];
                    if (agree(close, distant, tolerance))
                        continue;
                    ++differing;
                    const Block top = close.ground ? near.at({x, *close.ground, z}) : Block();
                    example = example.value_or(std::format("{},{} has {} nearby, on {}, but {} at step {}", start.x + x,
                                                           start.y + z, levelsOf(close), top.name(), levelsOf(distant),
                                                           step));
                }
        }
        if (example && tolerance && differing * 100 > columns * maxPercentPastTolerance)
            result_.problems.push_back(std::format("the far view's ground is more than its tolerance of {} m from the "
                                                   "near one's in {} of {} columns, and {} % are allowed: {}",
                                                   *tolerance, differing, columns, maxPercentPastTolerance, *example));
        if (example && !tolerance)
            result_.problems.push_back(std::format(
                "the far view disagrees with the near one in {} of {} columns: {}; a column must depend on "
                "its place in the world, and not on the step. Buildings count as ground, so place them at every step",
                differing, columns, *example));
    }

    /// A cave may open at the surface here and there, but no more than that.
    void checkSurfaceOnly()
    {
        std::ptrdiff_t differing = 0;
        for (const ColumnPos corner : sites_) {
            const Tile whole = valueOrThrow(generator_->tile({corner}));
            const Tile surface = valueOrThrow(generator_->tile({corner, 1, true}));
            for (const auto& [one, other] : std::views::zip(whole.surfaces, surface.surfaces))
                differing += agree(one, other, generator_->declarations().farTolerance.value_or(0)) ? 0 : 1;
        }
        if (const auto percent = 100 * differing / (std::ssize(sites_) * chunkArea); percent >= 10)
            result_.problems.push_back(std::format("the far view disagrees with the near one: the ground of {} % of "
                                                   "columns changes when only the surface is asked for",
                                                   percent));
    }

    /// Restarts the generator, and returns whether it makes the same tiles again in the opposite order.
    bool isRepeatable(const Executor& executor, std::string_view circumstance, std::string_view advice)
    {
        const auto again = valueOrThrow(Generator::create(type_, recipe_));
        std::mutex mutex;
        std::optional<TileRequest> example;
        valueOrThrow(parallelFor(remembered_.size(), executor, [&](std::size_t index) {
            const auto& [request, digest] = remembered_[remembered_.size() - 1 - index];
            const bool same = digestOfTile(valueOrThrow(again->tile(request))) == digest;
            const std::scoped_lock lock(mutex);
            if (!same && !example)
                example = request;
        }));
        if (example)
            result_.problems.push_back(std::format("{} differs {}; {}", example->name(), circumstance, advice));
        return !example;
    }

    double tilesPerSecond(bool far) const
    {
        const auto start = Clock::now();
        int count = 0;
        for (const TileRequest& request : remembered_ | std::views::keys)
            if (request.surfaceOnly == far && generator_->tile(request))
                ++count;
        return count / std::chrono::duration<double>(Clock::now() - start).count();
    }

private:
    Tile remember(const TileRequest& request)
    {
        Tile tile = valueOrThrow(generator_->tile(request));
        remembered_.emplace_back(request, digestOfTile(tile));
        return tile;
    }

    const GeneratorType& type_;
    const Recipe& recipe_;
    GeneratorCheckResult& result_;
    std::shared_ptr<const Generator> generator_;
    std::vector<ColumnPos> sites_;
    std::vector<std::pair<TileRequest, std::uint64_t>> remembered_;
};

} // namespace

GeneratorCheckResult checkGenerator(const GeneratorType& type, const Recipe& recipe, const Executor& executor,
                                    const Progress& progress, const Warn& warn)
{
    GeneratorCheckResult result;
    const Progress report = progress ? progress : [](double) {};
    const Result<> finished = attempt([&] {
        Checker checker(type, recipe, result);
        checker.generator().sendWarningsTo(warn);
        checker.checkSeams();
        report(0.4);
        checker.checkFarAgainstNear();
        checker.checkSurfaceOnly();
        report(0.6);
        if (checker.isRepeatable(
                {}, "between runs",
                "take randomness from the seed and the place only, and keep nothing from tile to tile"))
            checker.isRepeatable(executor.withConcurrency(std::max(executor.concurrency(), 4U)),
                                 "when several threads generate at once", "tiles must share nothing that they change");
        report(0.9);
        result.nearTilesPerSecond = checker.tilesPerSecond(false);
        result.farTilesPerSecond = checker.tilesPerSecond(true);
    });
    if (!finished)
        result.problems.push_back(finished.error().message);
    return result;
}

} // namespace terrane
