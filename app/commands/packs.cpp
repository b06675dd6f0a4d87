#include "commands/pack_options.hpp"
#include "formats/block_registry.hpp"

namespace terrane {

Runner definePacks(Arguments arguments)
{
    const PackOptions options(arguments);
    return [=](Context& context) {
        const ResourcePacks packs = options.open(context, true);
        const BlockLooks looks = BlockLooks().drawnWith(packs.models);
        const std::vector<Block> states = packs.states();
        for (const Block block : states)
            looks.drawn(block);

        std::string text;
        boost::json::array names;
        for (const std::filesystem::path& path : packs.paths) {
            names.emplace_back(path.string());
            text += std::format("{} {}\n", text.empty() ? "From" : "then", path.string());
        }
        boost::json::object problems;
        for (const auto& [block, cause] : packs.models->problems()) {
            problems[block] = cause.message;
            text += std::format("{}: {}\n", shortName(block), cause.message);
        }
        text += std::format("Tried {} states of {} blocks, of which {} keep their built-in look", states.size(),
                            packs.blockNames.size(), problems.size());
        context.report({{"packs", std::move(names)},
                        {"blocks", packs.blockNames.size()},
                        {"states", states.size()},
                        {"problems", std::move(problems)}},
                       text);
    };
}

} // namespace terrane
