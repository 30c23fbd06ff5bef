// The amplified difference between two pictures that are already drawn at the same size.
uniform sampler2D planes[2];
uniform float gain;
in vec2 place;
out vec4 colour;

void main() {
    colour = vec4(gain * abs(texture(planes[0], place).rgb - texture(planes[1], place).rgb), 1.0);
}
