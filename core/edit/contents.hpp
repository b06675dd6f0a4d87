// Reads and edits the text of signs and the items in containers. Failures throw Exception.
#pragma once

#include "edit/edit.hpp"

#include <variant>

namespace terrane {

struct SignText {
    /// The game shows about 15 letters of a line.
    static constexpr std::size_t maxLineBytes = 384;
    using Side = std::array<std::string, 4>;

    Side front, back;

    bool operator==(const SignText&) const = default;
};

struct ContainerContents {
    struct Stack {
        /// The id includes its namespace, and is empty for an empty slot.
        std::string item;
        int count = 0;

        bool operator==(const Stack&) const = default;
    };

    std::vector<Stack> slots;
    /// The game fills the container from this table when it is first opened.
    std::string lootTable;
    bool takesLoot = false;

    bool operator==(const ContainerContents&) const = default;
};

using BlockContents = std::variant<SignText, ContainerContents>;

bool hasContents(Block block);
/// Throws if the block is neither a sign nor a container.
BlockContents contentsAt(glm::ivec3 voxel, WorldVoxels& world);

/// `change` gets the block's contents when the edit is drawn. Unchanged lines and slots keep their formatting and
/// enchantments.
Edit changeContents(glm::ivec3 voxel, std::function<void(BlockContents&)> change);

/// The parsers validate user input, and suggest the nearest spelling. Ids of mods and data packs pass unchecked.
ContainerContents::Stack parseStack(std::string_view item, int count);
std::string parseLootTable(std::string_view text);
int stackSizeOf(std::string_view item);
/// Both arguments must be of one kind. Unchanged values, which may come from a file, are not checked.
void requireValid(const BlockContents& contents, const BlockContents& before);

} // namespace terrane
