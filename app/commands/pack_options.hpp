#pragma once

#include "commands/command.hpp"
#include "packs/resource_packs.hpp"

namespace terrane {

/// Holds the `--pack` option of the commands that draw blocks.
class PackOptions {
public:
    explicit PackOptions(Arguments arguments);

    /// Returns the packs from the bottom up, over the installed game if none of them is a game.
    std::vector<std::filesystem::path> paths() const;
    /// Throws if a pack cannot be opened. With no packs, the models are the built-in ones.
    static ResourcePacks open(std::span<const std::filesystem::path> paths, Context& context);
    /// Warns of the blocks that have kept their built-in look so far.
    static void warnOfProblems(const BlockModels& models, Context& context);

private:
    Arguments::Parsed<std::vector<std::string>> packs_;
};

/// Throws if there is none.
std::filesystem::path installedGame();

} // namespace terrane
