// The text of signs, and what containers hold. Failures throw Exception.
#pragma once

#include "edit/edit.hpp"

#include <variant>

namespace terrane {

struct SignText {
    /// In bytes. The game shows about 15 letters of a line.
    static constexpr std::size_t longestLine = 384;
    using Side = std::array<std::string, 4>;

    Side front, back;

    bool operator==(const SignText&) const = default;
};

struct ContainerContents {
    struct Stack {
        /// With its namespace, and empty for an empty slot.
        std::string item;
        int count = 0;

        bool operator==(const Stack&) const = default;
    };

    /// One for each of the container's slots.
    std::vector<Stack> slots;
    /// The game fills it from this when it is first opened.
    std::string lootTable;
    bool takesLoot = false;

    bool operator==(const ContainerContents&) const = default;
};

using BlockContents = std::variant<SignText, ContainerContents>;

bool hasContents(Block block);
/// Aborts for a block that has none.
BlockContents contentsAt(glm::ivec3 voxel, WorldVoxels& world);

/// `change` is given what the block holds when the edit is drawn. A line or a slot that it leaves alone keeps its
/// formatting or its enchantments.
Edit changeContents(glm::ivec3 voxel, std::function<void(BlockContents&)> change);

/// These check what a user typed, and name the nearest right spelling. Mods' and data packs' ids are taken as they are.
ContainerContents::Stack typedStack(std::string_view item, int count);
std::string typedLootTable(std::string_view text);
int stackSizeOf(std::string_view item);
/// Both are of one kind. What was there before, as a file may have put it, is not checked.
void requireValid(const BlockContents& contents, const BlockContents& before);

} // namespace terrane
