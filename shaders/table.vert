#version 330
#include "scene.glsl"
in vec2 corner;
in vec4 place;
out vec2 v_spot;

void main() {
    v_spot = place.xz + corner * place.w;
    gl_Position = camera * vec4(v_spot.x, place.y, v_spot.y, 1.0);
}
