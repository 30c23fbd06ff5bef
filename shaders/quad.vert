// A quad that fills the viewport. Each corner carries its own place in the texture.
uniform vec2 corners[4];  // Top left, top right, bottom left, bottom right.
out vec2 place;

void main() {
    place = corners[gl_VertexID];
    gl_Position = vec4((gl_VertexID & 1) * 2 - 1, 1 - (gl_VertexID & 2), 0.0, 1.0);
}
