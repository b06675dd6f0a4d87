#version 440

// Covers the viewport at the far plane.
void main()
{
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0, 1.0, 1.0);
}
