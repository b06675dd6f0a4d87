#pragma once

#include "packs/pack_stack.hpp"
#include "voxel/models/atlas.hpp"

namespace terrane {

/// Reads each of a stack's textures once, into an atlas.
class PackTextures {
public:
    PackTextures(const PackStack& stack, Atlas& atlas) : stack_(stack), atlas_(atlas) {}

    bool has(std::string_view id) const { return stack_.has(PackStack::pathOf(id, "textures", ".png")); }
    /// Takes an id such as `block/stone`, and returns an animation's first frame. Throws if it is missing or broken.
    const Texture& of(std::string_view id);
    /// Works like `of`, but keeps nothing and makes no mipmaps.
    ColourPicture pictureOf(std::string_view id) const;

private:
    const PackStack& stack_;
    Atlas& atlas_;
    boost::unordered_flat_map<std::string, Result<const Texture*>> textures_;
};

} // namespace terrane
