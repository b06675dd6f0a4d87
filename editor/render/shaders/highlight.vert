#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"

layout(location = 0) out vec2 surface;

// One instance for each face of the voxel, drawn a little nearer than it is so that it wins the depth test.
void main()
{
    surface = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec3 corner = vec3(gl_InstanceIndex / 3, surface);
    int axis = gl_InstanceIndex % 3;
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;
    gl_Position = project(0.998 * (frame.highlight.xyz + corner - frame.cameraFraction.xyz));
}
