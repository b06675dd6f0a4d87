// quad.vert passes these values to quad.frag. With multisampling, a pixel's centre may lie off the quad, so some use centroids.

#ifdef SHADED_AT_CORNERS
layout(location = 0) PASSED vec4 shaded; // encoded; a: how strongly its cells are mottled
layout(location = 1) PASSED vec2 evenSurface;
// The vertex shader keeps these to itself.
vec3 position, direct, normal;
vec4 indirect, paint;
vec2 surface;
#else
layout(location = 0) PASSED vec3 position;
layout(location = 1) centroid PASSED vec4 indirect; // w: how much colour is lost to moonlight
layout(location = 2) centroid PASSED vec3 direct; // before shadows
layout(location = 3) centroid PASSED vec2 surface;
layout(location = 4) PASSED vec2 evenSurface; // for derivatives
layout(location = 5) flat PASSED vec4 paint;  // a: a far quad's FarSurface
layout(location = 6) flat PASSED vec3 normal;
#ifndef ONLY_FAR
layout(location = 7) flat PASSED vec4 tile; // these two are a Material
layout(location = 8) flat PASSED ivec4 facts;
#endif
#ifdef SHADOWED
layout(location = 9) flat PASSED vec3 facing; // as it is lit
layout(location = 10) centroid PASSED float daylit; // the share of the indirect light that comes from the sky
#endif
#ifdef OVERLAID
layout(location = 9) PASSED vec4 within; // xy: from 0 to 1 across the quad; zw: sky and lamp light, from 0 to 1
layout(location = 10) PASSED vec3 inChunks; // or in regions
#endif
#endif
