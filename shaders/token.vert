#version 330
#include "scene.glsl"
#include "solid.glsl"
in vec3 position;
in vec3 normal;

out vec3 v_local;
out vec3 v_normal;
out vec3 v_view;
flat out vec3 v_paint;
out vec3 v_offset;
#ifdef FINE
#include "occluders.glsl"
#endif

void main() {
    mat3 axes = mat3(axis_x, axis_y, axis_z);
    vec3 world = place.xyz + axes * position;
    v_local = position;
    v_normal = normalize(axes * normal);
    v_view = normalize(eye - world);
    v_paint = colour.rgb;
    v_offset = axes * position;
#ifdef FINE
    pass_occluders(mat3(1.0));
#endif
    gl_Position = camera * vec4(world, 1.0);
}
