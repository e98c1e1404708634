#version 330
#include "scene.glsl"
#include "solid.glsl"
in vec3 position;
in vec3 normal;
in vec3 east;
in vec3 north;
in vec3 art;

// Directions are in the face's own frame, where the baked slopes apply directly.
out vec3 v_normal;
out vec3 v_view;
flat out vec3 v_lamp;
out vec3 v_art;
out vec3 v_stone;  // Where in the marble, and how much light the table takes away.
flat out vec4 v_tint;
flat out float v_opacity;

void main() {
    mat3 axes = mat3(axis_x, axis_y, axis_z);
    vec3 world = place.xyz + axes * position;
    mat3 face = mat3(east, north, cross(east, north));
    mat3 world_face = axes * face / length(axis_x);
    v_normal = normal * face;
    v_view = normalize(eye - world) * world_face;
    v_lamp = to_lamp * world_face;
    v_art = art;
    v_stone.xy = finish.yz + 0.3 * vec2(position.x + 0.62 * position.y, position.z - 0.71 * position.y + 0.3 * position.x);
    v_stone.z = 0.74 + 0.26 * world.y / 0.9;
    v_tint = colour;
    v_opacity = finish.x;
    gl_Position = camera * vec4(world, 1.0);
}
