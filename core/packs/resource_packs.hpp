#pragma once

#include "voxel/models/block_models.hpp"

#include <filesystem>

namespace terrane {

/// A stack of packs, ready to draw with.
struct ResourcePacks {
    /// These are the built-in models if no pack could be used.
    std::shared_ptr<const BlockModels> models = BlockModels::builtIn();
    /// They run from the bottom up.
    std::vector<std::filesystem::path> paths{};
    /// Says which packs are left out, and why.
    std::vector<Error> failures{};
    /// Most packs replace only some of the game's files, and show little without them.
    bool hasGame = false;
    /// Names each block that the packs have states for.
    std::vector<std::string> blockNames{};

    /// Later packs cover earlier ones. `onProblem` is as for `BlockModels`.
    static ResourcePacks open(std::span<const std::filesystem::path> packs, std::function<void()> onProblem = {});

    /// Returns every state of the vanilla blocks that the packs have, and a bare state of each other block.
    std::vector<Block> states() const;
};

/// Says which part of the game is needed.
enum class GamePart : std::uint8_t { Blocks, Data };

/// Returns the jar of the newest release of Minecraft that the usual launchers have installed for the user with this
/// home folder. A snapshot counts only if there is no release. If `release` is named, only that one counts.
std::optional<std::filesystem::path> findInstalledGame(const std::filesystem::path& home,
                                                       GamePart part = GamePart::Blocks, std::string_view release = {});

} // namespace terrane
