#version 330
#include "art.glsl"
#include "crisp.glsl"
#include "tone.glsl"
uniform sampler2DArray faces;
uniform sampler2D marble;
uniform bool high_contrast;
uniform bool all_round;

in vec3 v_normal;
in vec3 v_view;
flat in vec3 v_lamp;
flat in float v_bounce;
flat in vec2 v_paint;
in vec3 v_art;
in vec3 v_stone;
flat in vec4 v_tint;
flat in float v_opacity;
out vec4 pixel;
#ifdef FINE
#include "shade.glsl"
#endif

const vec3 LAMP = vec3(1.0, 0.93, 0.8), ROOM = vec3(0.9, 0.96, 1.0), BOUNCE = vec3(0.34, 0.24, 0.13);

void main() {
    vec4 art = crisp(faces, v_art);
    float stone = textureLod(marble, v_stone.xy, 0.0).r;
    float silver = edge(art.r, sharpness(v_art.xy));
    vec3 normal = normalize(v_normal - vec3(art.ba * 2.0 - 1.0, 0.0) * 0.8);
    vec2 open = vec2(1.0);
#ifdef FINE
    open = exposure(vec3(v_art.x - 0.5, 0.5 - v_art.y, 0.5), vec3(0.0, 0.0, 1.0), v_lamp);
#endif

    stone *= stone;
    vec3 ground = mix(vec3(0.0, 0.007, 0.002), vec3(0.002, 0.13, 0.04), stone);
    vec3 strand = mix(vec3(0.0, 0.1, 0.026), vec3(0.02, 0.62, 0.19), stone);
    // Metal scatters little: most of its brightness is the reflection below.
    vec3 body = mix(mix(ground, strand, art.g * art.g), vec3(0.5, 0.52, 0.53), silver);
    body = mix(body, ground, v_paint.y) * v_paint.x;
    silver *= 1.0 - v_paint.y;
    if (high_contrast) body = vec3(smoothstep(0.2, 0.75, art.g) * (1.0 - silver) * 1.2 * (1.0 - v_paint.y));

    // The room's light rides on the camera, so that the face that looks at the player is the clearest.
    float facing = max(dot(normal, v_view), 0.0);
    float lamp = max(dot(normal, v_lamp), 0.0) * open.x;
    float room = all_round ? 0.7 + 0.5 * facing + 0.15 * (1.0 - v_bounce) : 0.14 + 0.72 * facing * facing * facing;
    vec3 light = (ROOM * room + BOUNCE * v_bounce) * open.y + LAMP * 0.5 * lamp;
    if (high_contrast) light *= light;  // White on every face would leave none the clearest.
    float sheen = max(dot(normal, normalize(v_lamp + v_view)), 0.0);
    sheen *= sheen; sheen *= sheen; sheen *= sheen;
    float glint = sheen * sheen;
    glint *= glint; glint *= glint; glint *= glint;
    float polish = high_contrast ? 0.0 : open.x;
    vec3 shine = vec3(0.002, 0.016, 0.008) * sheen * stone + LAMP * (0.3 * glint + silver * 0.75 * sheen);
    shine += LAMP * 0.22 * sheen * sheen * min(9.0 * (1.0 - v_normal.z), 1.0);  // Along the bevels.
    // Polished sides mirror the ground, the more so the more aslant they are seen.
    float aslant = 1.0 - facing;
    vec3 mirrored = BOUNCE * v_bounce * (0.008 + 0.09 * aslant * aslant * aslant) * open.y;

    vec3 lit = tone_mapped(body * light * (all_round ? 1.0 : min(v_stone.z, 1.0)) + shine * polish + (high_contrast ? vec3(0.0) : mirrored));
    lit = mix(lit, v_tint.rgb * (0.3 + 1.1 * lit.g), v_tint.a);
    pixel = vec4(lit, 1.0) * v_opacity;
}
