#include "voxel/collision.hpp"

#include "base/text.hpp"
#include "voxel/luanti_names.hpp"

namespace terrane {

bool isLava(Block block)
{
    return endsWithAny(block.name(), {":lava", ":lava_source", ":lava_flowing"});
}

BlockShape::Parts collisionOf(Block block, const BlockLook& look)
{
    if (look.form == Form::Empty || look.form == Form::Plant || look.form == Form::Water || isLava(block))
        return {};
    if (look.shape == nullptr)
        return {{glm::ivec3(0), glm::ivec3(16)}};
    const bool isPassable = endsWithAny(minecraftBlockLike(block).value_or(block).name(),
                                        {"torch", "button", "lever", "hook", "vine", "lichen", "vein", "clump", "rail",
                                         "plate", "frogspawn", "wire", "sign", "banner", "_portal"});
    return isPassable ? BlockShape::Parts() : look.shape->parts;
}

} // namespace terrane
