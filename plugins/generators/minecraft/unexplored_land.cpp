#include "unexplored_land.hpp"

#include "formats/nbt_json.hpp"
#include "formats/pack.hpp"
#include "formats/releases.hpp"
#include "formats/vanilla_biomes.hpp"
#include "save_generation.hpp"

namespace minecraft {

using namespace terrane;

namespace {

void warnOfOtherRelease(const sdk::Setup& setup, const SaveFolder& save)
{
    const std::optional<PackFile> file = Pack(setup.text("game"), "data").topFile("version.json");
    const Release game = Release::of(file ? nbt::fromJson(file->json())["world_version"].asInteger() : 0);
    if (const Release own = Release::of(save.dataVersion); own != game)
        setup.warn(std::format("the save is from Minecraft {}, and its unexplored land is shown as {} makes it",
                               own.name, game.name)
                       .c_str());
}

} // namespace

UnexploredLand::UnexploredLand(const sdk::Setup& setup, bool followsGuides, ChunkReader::PackBiomes& packBiomes)
{
    const SaveFolder save(setup.text("path"), setup.cacheFolder());
    const std::string dimension = dimensionIdOf(save.dimensionNamed(setup.text("dimension")));
    const SaveGeneration generation(save, dimension);
    const auto numberBiome = [&](const std::string& id, std::uint32_t tint) {
        const std::size_t vanilla = nearestVanillaBiome(id);
        if (vanillaBiomeId(vanilla) == id)
            return static_cast<std::uint32_t>(vanilla);
        const std::uint32_t number = setup.biome(id.c_str(), tint);
        if (number <= UINT8_MAX)
            packBiomes[id] = static_cast<std::uint8_t>(number);
        return number;
    };
    land_ =
        std::make_unique<const worldgen::Land>(setup, worldgen::LandOptions{.game = setup.text("game"),
                                                                            .packs = generation.packs,
                                                                            .dimension = dimension,
                                                                            .seed = generation.seed,
                                                                            .dimensionJson = generation.dimensionJson,
                                                                            .followsGuides = followsGuides,
                                                                            .numberBiome = numberBiome});
    fingerprint_ = sdk::scramble(static_cast<std::uint64_t>(generation.seed));
    for (const char letter : generation.dimensionJson)
        fingerprint_ = sdk::scramble(fingerprint_ + static_cast<unsigned char>(letter));
    warnOfOtherRelease(setup, save);
    for (const std::string& warning : generation.warnings)
        setup.warn(warning.c_str());
}

} // namespace minecraft
