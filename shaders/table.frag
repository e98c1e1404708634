#version 330
#include "scene.glsl"
uniform sampler2D wood;
uniform vec3 gloom;
in vec2 v_spot;
in vec2 v_from_window;
out vec4 pixel;

void main() {
    float grain = texture(wood, v_spot / vec2(36.0, 18.0) + vec2(0.1, 0.17)).r;
#ifdef FINE
    // The same grain, far smaller, is the pores that show from close by.
    grain += 0.5 * (texture(wood, v_spot / vec2(9.0, 1.3)).r - 0.54);
#endif
    vec3 timber = mix(vec3(0.07, 0.025, 0.012), vec3(0.6, 0.31, 0.14), grain);
    float sheen = max(1.0 - dot(v_from_window, v_from_window), 0.0);
    sheen *= sheen * sheen * (0.45 + grain);
    pixel = vec4(mix(gloom, timber, lamplight(v_spot)) + vec3(0.1, 0.125, 0.165) * sheen, 1.0);
}
