#include "commands/pack_options.hpp"

#include "formats/block_registry.hpp"

namespace terrane {

std::filesystem::path installedGame()
{
    const std::optional<std::filesystem::path> game = findInstalledGame(environmentVariable("HOME"));
    if (!game)
        throwError(ErrorCode::NotFound, "no installed Minecraft was found; name its jar with --pack");
    return *game;
}

PackOptions::PackOptions(Arguments arguments)
    : packs_(arguments.repeated("--pack", "PATH",
                                "A game jar, a resource pack, a mod, or \"installed\" for your Minecraft; later ones "
                                "cover earlier ones"))
{
}

std::vector<std::filesystem::path> PackOptions::paths() const
{
    std::vector<std::filesystem::path> paths;
    for (const std::string& pack : *packs_)
        paths.push_back(pack == "installed" && !std::filesystem::exists(pack) ? installedGame()
                                                                              : std::filesystem::path(pack));
    if (!paths.empty() && std::ranges::none_of(paths, isGame))
        if (const auto game = findInstalledGame(environmentVariable("HOME")))
            paths.insert(paths.begin(), *game);
    return paths;
}

ResourcePacks PackOptions::open(std::span<const std::filesystem::path> paths, Context& context)
{
    ResourcePacks packs = ResourcePacks::open(paths);
    if (!packs.failures.empty())
        throw Exception(packs.failures.front());
    if (!paths.empty() && !packs.hasGame)
        context.warn("no Minecraft was found to put under the packs, so only the blocks that they hold in full change; "
                     "name the game's jar with --pack first");
    return packs;
}

void PackOptions::warnOfProblems(const BlockModels& models, Context& context)
{
    constexpr std::size_t maxNamed = 10;
    const std::vector<BlockModels::Problem> problems = models.problems();
    for (const auto& [block, cause] : problems | std::views::take(maxNamed))
        context.warn(std::format("{} keeps its built-in look: {}", shortName(block), cause.message));
    if (problems.size() > maxNamed)
        context.warn(std::format("{} more blocks keep their built-in look; terrane packs lists them",
                                 problems.size() - maxNamed));
}

} // namespace terrane
