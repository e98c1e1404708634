#version 330
#include "scene.glsl"
#include "solid.glsl"
uniform bool all_round;
in vec3 position;
in vec3 normal;
in vec3 east;
in vec3 north;
in vec3 art;

// Directions are in the face's own frame, where the baked slopes apply directly.
out vec3 v_normal;
out vec3 v_view;
flat out vec3 v_lamp;
flat out float v_bounce;  // How much of the light that the ground throws back meets this face.
flat out vec2 v_paint;  // How bright the face is, and how far its pattern fades into the stone.
out vec3 v_art;
out vec3 v_stone;  // Where in the marble, and how far up from the table.
flat out vec4 v_tint;
flat out float v_opacity;
#ifdef FINE
#include "occluders.glsl"
#endif

void main() {
    mat3 axes = mat3(axis_x, axis_y, axis_z);
    vec3 offset = axes * position;
    // No hand sets a die down quite square.
    offset.xz += vec2(-offset.z, offset.x) * (finish.y - 0.5) * 0.018;
    vec3 world = place.xyz + offset;
    mat3 face = mat3(east, north, cross(east, north));
    mat3 world_face = axes * face / length(axis_x);
    v_normal = normal * face;
    v_view = normalize(eye - world) * world_face;
    v_lamp = to_lamp * world_face;
    v_bounce = 1.0 - max(world_face[2].y, 0.0);
    v_art = art;
    v_stone.xy = finish.yz + 0.3 * vec2(position.x + 0.62 * position.y, position.z - 0.71 * position.y + 0.3 * position.x);
    // Seen from low down it is the fronts that count, so the tops give way to them.
    float low = 1.0 - smoothstep(0.44, 0.52, normalize(eye - world).y);
    v_stone.z = mix(0.6 + 0.5 * world.y, 1.0 - 0.55 * max(world_face[2].y, 0.0), low);
    // Seen from high up it is the tops, and a side must not seem to carry their paths on.
    float as_a_side = all_round ? 0.0 : smoothstep(0.62, 0.8, normalize(eye - place.xyz).y) * smoothstep(0.5, 0.9, v_bounce);
    v_paint = vec2((0.5 + 0.56 * lamplight(place.xz)) * (1.0 - 0.3 * as_a_side), 0.72 * as_a_side);
    v_tint = colour;
    v_opacity = finish.x;
#ifdef FINE
    pass_occluders(world_face);
#endif
    gl_Position = camera * vec4(world, 1.0);
}
