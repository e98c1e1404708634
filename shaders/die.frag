#version 330
#include "art.glsl"
uniform sampler2DArray faces;
uniform sampler2D marble;
uniform bool high_contrast;

in vec3 v_normal;
in vec3 v_view;
flat in vec3 v_lamp;
in vec3 v_art;
in vec3 v_stone;
flat in vec4 v_tint;
flat in float v_opacity;
out vec4 pixel;

void main() {
    vec4 art = texture(faces, v_art);
    float stone = textureLod(marble, v_stone.xy, 0.0).r;
    float silver = edge(art.r, sharpness(v_art.xy));
    vec3 normal = normalize(v_normal - vec3(art.ba * 2.0 - 1.0, 0.0) * 0.8);

    vec3 ground = mix(vec3(0.004, 0.11, 0.065), vec3(0.045, 0.31, 0.19), stone);
    vec3 strand = mix(vec3(0.02, 0.36, 0.2), vec3(0.24, 0.72, 0.46), stone);
    vec3 body = mix(mix(ground, strand, art.g), vec3(0.9, 0.92, 0.9), silver);
    if (high_contrast) body = mix(mix(vec3(0.03), vec3(1.0), smoothstep(0.2, 0.75, art.g)), vec3(0.0), silver);

    // The second light rides on the camera, so that a wall can be read from any side.
    float facing = max(dot(normal, v_view), 0.0);
    float light = 0.27 + 0.32 * max(dot(normal, v_lamp), 0.0) + 0.7 * facing * facing;
    float gloss = max(dot(normal, normalize(v_lamp + v_view)), 0.0);
    gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
    float glint = gloss * gloss * gloss;
    vec3 lit = body * light * min(v_stone.z, 1.0) + vec3(0.05, 0.13, 0.09) * gloss * stone
        + vec3(1.0, 0.95, 0.82) * glint * (0.1 + 0.25 * silver);
    lit = mix(lit, v_tint.rgb * (0.3 + 1.1 * lit.g), v_tint.a);
    pixel = vec4(lit, 1.0) * v_opacity;
}
