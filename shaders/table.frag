#version 330
#include "scene.glsl"
uniform sampler2D wood;
uniform vec3 gloom;
in vec2 v_spot;
out vec4 pixel;

void main() {
    float grain = texture(wood, v_spot / vec2(36.0, 18.0) + vec2(0.1, 0.17)).r;
    vec3 timber = mix(vec3(0.17, 0.075, 0.03), vec3(0.82, 0.56, 0.3), grain);
    float light = lamplight(v_spot);
    pixel = vec4(mix(gloom, timber * vec3(1.0, 0.9 + 0.1 * light, 0.82 + 0.18 * light), light), 1.0);
}
