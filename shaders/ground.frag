#version 330
#include "scene.glsl"
#include "crisp.glsl"
uniform sampler2DArray finish;
uniform vec3 gloom;
uniform bool high_contrast;

in vec3 v_art;
in vec2 v_spot;
in vec3 v_light;
in vec4 v_inside;
flat in float v_edge_shade;
out vec4 pixel;

void main() {
    vec2 nearest = min(v_inside.xy, v_inside.zw);
    float near = clamp(1.0 - min(nearest.x, nearest.y), 0.0, 1.0);
    vec3 colour = crisp(finish, v_art).rgb * v_light * (1.0 - v_edge_shade * near * near);
    if (high_contrast) colour = colour * 0.3 + 0.33;  // Black dice and ink show on it, and so do bright marks.
    pixel = vec4(mix(gloom, colour, lamplight(v_spot)), 1.0);
}
