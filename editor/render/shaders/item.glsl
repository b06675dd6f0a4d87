layout(std140, binding = 1) uniform Item {
    vec4 origin; // xyz: from the camera's voxel, in whole numbers so that meshes meet exactly; w: a far cell's size, or 0
    vec4 depth;  // xy: the slice's projection;  w: the number of the slice, or shadow map
    vec4 dither;  // xy: the DitherRange in transitions.hpp; z: a bit for each quadrant that casts shadows;
                  // w: the height below which nothing shows
} item;

vec4 project(vec3 position)
{
    vec4 clip = frame.viewProjection * vec4(position, 1.0);
    clip.z = item.depth.x * clip.w + item.depth.y;
#ifdef BLENDED
    clip.z = (clip.z - sliceOverlap * clip.w) / (1.0 - sliceOverlap);
#endif
    return clip;
}
