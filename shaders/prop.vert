#version 330
#include "scene.glsl"
in vec3 position;
in vec3 normal;
in vec2 art;
in float shade;

out vec2 v_art;
out vec2 v_spot;
out float v_light;

void main() {
    // Level, it is lit as a ground is. Upright, it also has some light from the room, as the dice do.
    float room = 0.26 * (1.0 - abs(normal.y)) * max(dot(normal, normalize(eye - position)), 0.0);
    v_light = shade * (0.46 + 0.56 * max(dot(normal, to_lamp), 0.0) + 0.12 * normal.y + room);
    v_art = art;
    v_spot = position.xz;
    gl_Position = camera * vec4(position, 1.0);
}
