#include "datapack/density/noise_library.hpp"

#include "formats/releases.hpp"

namespace terrane::worldgen {

NoiseLibrary::NoiseLibrary(GameData& data, Graph& graph, std::uint64_t seed, bool isLegacy)
    : data_(data),
      graph_(graph),
      seed_(seed),
      isLegacy_(isLegacy),
      root_((isLegacy ? Random::legacy(seed) : Random::modern(seed)).factory())
{
}

std::size_t NoiseLibrary::read(const Json& reference)
{
    if (!reference.isText())
        reference.fail("it must be a noise's id, since the game seeds a noise by its name");
    return add(reference.id(), data_.resolve("worldgen/noise", reference));
}

std::size_t NoiseLibrary::named(const std::string& id)
{
    return add(id, data_.require("worldgen/noise", id));
}

std::size_t NoiseLibrary::add(const std::string& id, const Json& parameters)
{
    if (const auto found = numbers_.find(id); found != numbers_.end())
        return found->second;
    // Until the Nether's climate had noises of its own, the legacy generator replaced three of the Overworld's.
    const bool isReplaced = isLegacy_ && data_.dataVersion() < dataVersions::java261;
    const Random climate = Random::legacy(seed_ + (id.ends_with("vegetation") ? 1 : 0));
    if (isReplaced && (id == "minecraft:temperature" || id == "minecraft:vegetation"))
        graph_.noises.emplace_back(-7, std::array{1.0, 1.0}, climate, NormalNoise::Seeding::InTurn);
    else if (isReplaced && id == "minecraft:offset")
        graph_.noises.emplace_back(0, std::array{0.0}, root_.named(id));
    else if (id == "minecraft:nether/temperature" || id == "minecraft:nether/vegetation")
        graph_.noises.emplace_back(parameters, climate, NormalNoise::Seeding::InTurn);
    else
        graph_.noises.emplace_back(parameters, root_.named(id));
    return numbers_[id] = graph_.noises.size() - 1;
}

std::size_t NoiseLibrary::readBlended(const Json& parameters)
{
    if (const auto found = blendedNumbers_.find(parameters.identity()); found != blendedNumbers_.end())
        return found->second;
    graph_.blendedNoises.emplace_back(parameters, isLegacy_ ? Random::legacy(seed_) : root_.named("minecraft:terrain"));
    return blendedNumbers_[parameters.identity()] = graph_.blendedNoises.size() - 1;
}

} // namespace terrane::worldgen
