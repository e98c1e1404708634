#version 330
#include "scene.glsl"
#include "solid.glsl"
in vec2 corner;

// A cube's shadow is a hexagon: three strips crossed. These are the distances across each strip.
out vec3 v_cast;
flat out vec3 v_widths;
out vec3 v_near;  // The point of the table in the die's own frame.
flat out vec2 v_blur;

vec2 flatten(vec3 point) {
    return point.xz - to_lamp.xz * point.y / to_lamp.y;
}

vec2 across(vec2 along) {
    return normalize(vec2(-along.y, along.x) + 1e-5);
}

void main() {
    mat3x2 edges = mat3x2(flatten(axis_x), flatten(axis_y), flatten(axis_z));
    mat3x2 normals = mat3x2(across(edges[0]), across(edges[1]), across(edges[2]));
    float blur = 0.24 + 0.13 * place.y;
    vec2 reach = 0.5 * (abs(edges[0]) + abs(edges[1]) + abs(edges[2])) + blur;
    vec2 offset = corner * reach;
    vec3 world = vec3(flatten(place.xyz) + offset, 0.0).xzy;
    v_cast = offset * normals;
    v_widths = 0.5 * (abs(edges[0] * normals) + abs(edges[1] * normals) + abs(edges[2] * normals));
    v_near = (world - place.xyz) * mat3(axis_x, axis_y, axis_z) / dot(axis_x, axis_x);
    v_blur = vec2(blur, 0.46 / (1.0 + 0.1 * place.y));
    gl_Position = camera * vec4(world, 1.0);
}
