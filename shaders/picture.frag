// Planar YUV or RGB to the screen. src/media/colour.cpp has the same arithmetic, with its sources.
// The renderer defines FOURTH; and ONE_TO_ONE, ALPHA, MAPPING and ADJUST, so that the usual case
// pays for none of them: without a GPU, this shader is most of the time that a step takes.
uniform sampler2D planes[4];
uniform vec4 rows[3];
in vec2 place;  // From 0 to 1 across the planes.
out vec4 colour;

#ifndef ONE_TO_ONE
uniform vec2 luma_size;
uniform vec2 magnification;  // Screen pixels to a sample; at least 1.
uniform vec4 chroma_from_luma;
#endif
#ifdef ALPHA
uniform float alpha_scale;
#endif
#ifdef ADJUST
uniform float light_gain;
uniform float gamma;
uniform vec4 channel;  // The weights of red, green, blue and alpha; all zero for the whole picture.
#endif

#ifdef MAPPING
uniform int transfer;  // 0 SDR, 1 PQ, 2 HLG
uniform mat3 to_bt709;

vec3 to_light(vec3 signal) {
    if (transfer == 1) {
        vec3 power = pow(signal, vec3(1.0 / 78.84375));
        vec3 ratio = max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power);
        return pow(ratio, vec3(1.0 / 0.1593017578125)) * 10000.0 / 203.0;
    }
    if (transfer == 2) {
        vec3 high = (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
        vec3 scene = mix(signal * signal / 3.0, high, greaterThan(signal, vec3(0.5)));
        return scene * pow(dot(scene, vec3(0.2627, 0.678, 0.0593)), 0.2) * 1000.0 / 203.0;
    }
    return pow(signal, vec3(2.4));
}

vec3 to_display(vec3 signal) {
    vec3 light = to_light(clamp(signal, 0.0, 1.0));
#ifdef ADJUST
    light *= light_gain;  // Before the highlights are squeezed, so that they can be brought back.
#endif
    light = to_bt709 * light;
    float peak = max(light.r, max(light.g, light.b));
    if (transfer != 0 && peak > 0.5) {
        float over = (peak - 0.5) / 0.5;
        light *= (0.5 + 0.5 * over / (1.0 + over)) / peak;
    }
    return pow(clamp(light, 0.0, 1.0), vec3(1.0 / 2.4));
}
#endif

void main() {
#ifdef ONE_TO_ONE
    vec2 luma = place;
    vec2 chroma = place;
#else
    // A screen pixel that lies within one sample takes that sample exactly. One that lies across
    // two takes each by the area that it covers.
    vec2 at = place * luma_size - 0.5;
    at = floor(at) + clamp((fract(at) - 0.5) * magnification + 0.5, 0.0, 1.0);
    vec2 luma = (at + 0.5) / luma_size;
    vec2 chroma = at * chroma_from_luma.xy + chroma_from_luma.zw;
#endif
    vec4 samples = vec4(texture(planes[0], luma).r, texture(planes[1], chroma).r,
                        texture(planes[2], chroma).r, 1.0);
    vec3 rgb = vec3(dot(rows[0], samples), dot(rows[1], samples), dot(rows[2], samples));
#ifdef MAPPING
    rgb = to_display(rgb);
#elif defined(ADJUST)
    rgb *= pow(light_gain, 1.0 / 2.4);
#endif
    float alpha = 1.0;
#ifdef ALPHA
    alpha = min(texture(planes[3], luma).r * alpha_scale, 1.0);
#endif
#ifdef ADJUST
    rgb = clamp(rgb, 0.0, 1.0);
    if (channel != vec4(0.0)) rgb = vec3(dot(channel, vec4(rgb, alpha)));
    if (channel.a > 0.0) alpha = 1.0;
    rgb = pow(rgb, vec3(1.0 / gamma));
#endif
#ifdef ALPHA
    ivec2 square = ivec2(gl_FragCoord.xy) >> 4;
    vec3 chequer = vec3(((square.x ^ square.y) & 1) == 0 ? 0.16 : 0.22);
    rgb = mix(chequer, clamp(rgb, 0.0, 1.0), alpha);
#endif
    colour = vec4(rgb, FOURTH);
}
