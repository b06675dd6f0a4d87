#pragma once

#include "edit/edit.hpp"
#include "world/clip.hpp"

namespace terrane {

/// Throws if the box is too large or reaches outside the world.
Clip copyBox(WorldVoxels& world, const Box& box, const JobControl& job = {});

} // namespace terrane
