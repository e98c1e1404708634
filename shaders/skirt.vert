#version 330
// The shadow round the foot of a ground.
#include "scene.glsl"
#include "ground.glsl"
in vec3 spread;  // The way out from its corner, and how far: 0 or 1.
out float v_dark;

void main() {
    float tall = profile.y + profile.z;
    vec2 local = corner * (size.zw + profile.x - 0.01) + spread.xy * spread.z * (0.1 + 0.55 * tall);
    vec3 world = place.xyz + turned(vec3(local.x, -profile.z, local.y));
    world.xz -= to_lamp.xz * tall * spread.z * 0.9;
    v_dark = (1.0 - spread.z) * min(0.6 + tall, 0.85);
    gl_Position = camera * vec4(world, 1.0);
}
