#version 330
#include "scene.glsl"
#include "art.glsl"
#include "tone.glsl"
uniform sampler2DArray faces;
uniform sampler2D wood;

in vec3 v_local;
in vec3 v_normal;
in vec3 v_view;
flat in vec3 v_paint;
in vec3 v_offset;
out vec4 pixel;
#ifdef FINE
#include "shade.glsl"
#endif

const float ROUNDED_CORNER = 3.0;

void main() {
    // The knot on top is four rounded corners, each a quarter turn from the last.
    vec2 spot = v_local.xz / 0.262;
    vec2 corner = 1.0 - (spot.x * spot.y > 0.0 ? abs(spot) : abs(spot.yx));
    vec4 art = textureGrad(faces, vec3(corner, ROUNDED_CORNER), dFdx(spot), dFdy(spot));
    float on_top = step(0.119, v_local.y) * step(0.0, min(corner.x, corner.y));
    float knot = on_top * smoothstep(0.25, 0.6, art.g) * (1.0 - edge(art.r, sharpness(spot)));

    float grain = texture(wood, v_local.xz * vec2(0.05, 0.14) + v_local.y * 0.2 + 0.2).r;
    vec3 ink = dot(v_paint, vec3(0.3, 0.6, 0.1)) > 0.55 ? v_paint * vec3(0.36, 0.27, 0.2) : vec3(0.93, 0.9, 0.8);
    vec3 body = mix(v_paint * (0.72 + 0.5 * grain), ink, knot * 0.9);
    vec3 normal = normalize(v_normal);
    vec2 open = vec2(1.0);
#ifdef FINE
    open = exposure(v_offset, normal, to_lamp);
#endif
    float light = (0.14 + 0.26 * max(dot(normal, v_view), 0.0)) * open.y + 0.6 * max(dot(normal, to_lamp), 0.0) * open.x;
    float gloss = pow(max(dot(normal, normalize(to_lamp + v_view)), 0.0), 48.0) * open.x;
    pixel = vec4(tone_mapped(body * body * light + 0.1 * gloss), 1.0);
}
