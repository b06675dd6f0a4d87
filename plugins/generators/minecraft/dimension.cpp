#include "dimension.hpp"

#include "formats/anvil_chunk.hpp"
#include "system/files.hpp"

#include <algorithm>
#include <ranges>

namespace minecraft {

using namespace terrane;

Dimension::Dimension(const sdk::Setup& setup)
{
    if (const Result<> opened = attempt([&] { open(setup); }); !opened)
        throwError(opened.error().code, "{}: {}", setup.text("path"), opened.error().message);
}

void Dimension::open(const sdk::Setup& setup)
{
    if (std::string_view(setup.text("path")).empty()) {
        setup.warn("there is no land until the Save setting, path, names a Minecraft save");
        return;
    }
    const SaveFolder save(setup.text("path"), setup.cacheFolder());
    const std::string name = save.dimensionNamed(setup.text("dimension"));
    const std::filesystem::path& folder = save.dimensions.at(name);
    setup.watch(folder.string().c_str());
    for (const auto& [place, file] : regionsIn(folder)) {
        const auto time = static_cast<std::uint64_t>(modifiedAt(file).time_since_epoch().count());
        regions_[place] = {file, sdk::Random(time + sdk::scramble(file_size(file)), place.x, place.z).bits()};
    }
    if (folder != save.folder)
        entityRegions_ = regionsIn(folder.parent_path() / "entities");
    for (const std::optional<SaveFolder::Location>& spot : {save.player, save.spawn})
        if (spot && spot->dimension == name)
            starts_.push_back(*spot);
    if (!setup.toggle("unexplored"))
        declareBounds(setup);
}

const std::filesystem::path* Dimension::fileOf(RegionFile::Position region) const
{
    const auto found = regions_.find(region);
    return found == regions_.end() ? nullptr : &found->second.file;
}

const std::filesystem::path* Dimension::entityFileOf(RegionFile::Position region) const
{
    const auto found = entityRegions_.find(region);
    return found == entityRegions_.end() ? nullptr : &found->second;
}

std::vector<ChunkPlace> Dimension::chunksIn(RegionFile::Position region) const
{
    std::vector<ChunkPlace> chunks;
    const Result<RegionFile> file = attempt([&] { return RegionFile(regions_.at(region).file); });
    for (int slot = 0; file && slot < RegionFile::slots; ++slot)
        if (file->has(slot))
            chunks.push_back({region.x * RegionFile::side + slot % RegionFile::side,
                              region.z * RegionFile::side + slot / RegionFile::side});
    return chunks;
}

void Dimension::declareBounds(const sdk::Setup& setup) const
{
    std::optional<std::pair<ChunkPlace, ChunkPlace>> bounds;
    for (const RegionFile::Position region : regions_ | std::views::keys) {
        if (bounds && region.x < regions_.rbegin()->first.x && region.x > bounds->first.region().x &&
            region.z > bounds->first.region().z && region.z < bounds->second.region().z)
            continue;
        for (const ChunkPlace chunk : chunksIn(region)) {
            const auto [low, high] = bounds.value_or(std::pair(chunk, chunk));
            bounds = {{std::min(low.x, chunk.x), std::min(low.z, chunk.z)},
                      {std::max(high.x, chunk.x), std::max(high.z, chunk.z)}};
        }
    }
    if (bounds)
        setup.bounds(cubeSide * bounds->first.x, cubeSide * bounds->first.z, cubeSide * bounds->second.x + cubeSide - 1,
                     cubeSide * bounds->second.z + cubeSide - 1);
}

sdk::Spawn Dimension::spawn() const
{
    std::string buffer;
    const auto isFinished = [&](ChunkPlace chunk) {
        const std::filesystem::path* file = fileOf(chunk.region());
        return file != nullptr && attempt([&] {
                                      return AnvilChunk(RegionFile(*file).inflate(chunk.slot(), buffer)).finished;
                                  }).value_or(false);
    };
    for (const auto& [dimension, position, yaw] : starts_) {
        // Minecraft's yaw starts from the south.
        const sdk::Spawn start{sdk::floorToInt(position[0]), sdk::floorToInt(position[2]),
                               static_cast<float>(yaw + 180)};
        if (isFinished({start.x >> 4, start.z >> 4}))
            return start;
    }
    if (regions_.empty())
        return {};
    // The largest region is the most explored.
    std::vector<ChunkPlace> chunks = chunksIn(
        std::ranges::max_element(regions_, {}, [](const auto& entry) { return file_size(entry.second.file); })->first);
    std::erase_if(chunks, std::not_fn(isFinished));
    if (chunks.empty())
        return {};
    const ChunkPlace middle = chunks[chunks.size() / 2];
    return {cubeSide * middle.x + cubeSide / 2, cubeSide * middle.z + cubeSide / 2, 0};
}

std::uint64_t Dimension::fingerprint(int x0, int z0, int x1, int z1) const
{
    constexpr int toRegions = 9;
    std::uint64_t sum = 0;
    for (int x = x0 >> toRegions; x <= x1 >> toRegions; ++x)
        for (const auto& [place, region] : std::ranges::subrange(regions_.lower_bound({x, z0 >> toRegions}),
                                                                 regions_.upper_bound({x, z1 >> toRegions})))
            sum += region.stamp;
    return sum;
}

} // namespace minecraft
