#version 330
#include "scene.glsl"
uniform sampler2D picture;
uniform vec3 gloom;

in vec2 v_art;
in vec2 v_spot;
in float v_light;
out vec4 pixel;

void main() {
    pixel = vec4(mix(gloom, texture(picture, v_art).rgb * v_light, lamplight(v_spot)), 1.0);
}
