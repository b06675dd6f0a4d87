#version 440

layout(location = 0) out vec2 place;

// The target lies the same way up as the texture, so neither needs the backend's corrections.
void main()
{
    place = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(2.0 * place - 1.0, 0.5, 1.0);
}
