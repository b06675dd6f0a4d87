#include "edit/count.hpp"
#include "commands/command.hpp"
#include "operations/values.hpp"

namespace terrane {

Runner defineCount(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto boxText = arguments.required("--box", Box::form, "Inclusive, with corners in any order");
    return [=](Context& context) {
        const Box box = parseBox(*boxText);
        const ReadWorld world = context.read(*folder);
        const BlockCount count = valueOrThrow(
            countBlocks(*world.generator, *world.reader, box, context.executor, Context::progress("Counting")));

        boost::json::object blocks;
        std::multimap<std::int64_t, std::string_view, std::greater<>> byCount;
        for (const auto& [state, voxels] : count.blocks) {
            blocks[state] = voxels;
            byCount.emplace(voxels, state);
        }
        std::string text;
        for (const auto& [voxels, state] : byCount)
            text += std::format("{:>14}  {}\n", voxels, state);
        boost::json::object biomes;
        std::string biomeText;
        for (const auto& [biome, voxels] : count.biomes) {
            biomes[biome] = voxels;
            biomeText += std::format("\n{:>14}  in the biome {}, with air", voxels, biome);
        }
        const std::string digest = std::format("{:016x}", count.digest);

        context.report({{"non_air", count.nonAir},
                        {"blocks", blocks},
                        {"biomes", biomes},
                        {"block_entities", count.blockEntities},
                        {"entities", count.entities},
                        {"digest", digest}},
                       text + std::format("{:>14}  in all, without air; digest {}", count.nonAir, digest) + biomeText);
    };
}

} // namespace terrane
