#include "commands/pack_options.hpp"

#include "system/conventions.hpp"

namespace terrane {
namespace {

std::filesystem::path installedGame()
{
    const std::optional<std::filesystem::path> game = findInstalledGame(userFolders().home);
    if (!game)
        throwError(ErrorCode::NotFound, "no installed Minecraft was found; name its jar with --pack");
    return *game;
}

} // namespace

PackOptions::PackOptions(Arguments arguments)
    : packs_(arguments.repeated("--pack", "PATH",
                                "A game jar, a resource pack, a mod, or \"installed\" for your Minecraft; later ones "
                                "cover earlier ones"))
{
}

ResourcePacks PackOptions::open(Context& context, bool needsGame) const
{
    std::vector<std::filesystem::path> paths;
    for (const std::string& pack : *packs_)
        paths.push_back(pack == "installed" && !std::filesystem::exists(pack) ? installedGame()
                                                                              : std::filesystem::path(pack));
    if (paths.empty() && needsGame)
        paths.push_back(installedGame());
    ResourcePacks packs = ResourcePacks::open(paths);
    if (!paths.empty() && !packs.hasGame)
        if (const auto game = findInstalledGame(userFolders().home)) {
            paths.insert(paths.begin(), *game);
            packs = ResourcePacks::open(paths);
        }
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
    for (const BlockModels::Problem& problem : problems | std::views::take(maxNamed))
        context.warn(problem.text());
    if (problems.size() > maxNamed)
        context.warn(std::format("{} more blocks keep their built-in look; terrane packs lists them",
                                 problems.size() - maxNamed));
}

} // namespace terrane
