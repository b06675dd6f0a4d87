#include "edit/copy_box.hpp"

namespace terrane {

Clip copyBox(WorldVoxels& world, const Box& box, const JobControl& job)
{
    valueOrThrow(world.height().requireInside(box));
    if (box.chunks().volume() > Clip::maxChunks)
        throwError(ErrorCode::TooLarge,
                   "this reaches across {} chunks of 32 x 32 x 32, and one copy may hold {}; do it in parts",
                   box.chunks().volume(), Clip::maxChunks);
    Clip clip{box, std::vector<Patch>(box.chunks().volume())};
    forEachChunk(box, world.height(), job, [&](ChunkPos at) { clip.patches[clip.indexOf(at)] = world.patch(at); });
    return clip;
}

} // namespace terrane
