#pragma once

#include "commands/command.hpp"
#include "packs/resource_packs.hpp"

namespace terrane {

/// Holds the `--pack` option of the commands that draw blocks.
class PackOptions {
public:
    explicit PackOptions(Arguments arguments);

    /// Opens the packs, over the installed game if none of them is a game. Throws if one cannot be opened. With no
    /// packs, the models are the built-in ones, or the installed game's if `needsGame` is set.
    ResourcePacks open(Context& context, bool needsGame = false) const;
    /// Warns of the blocks that have kept their built-in look so far.
    static void warnOfProblems(const BlockModels& models, Context& context);

private:
    Arguments::Parsed<std::vector<std::string>> packs_;
};

} // namespace terrane
