#version 330
#include "scene.glsl"
#include "ground.glsl"
in vec2 outwards;  // The way that this side of the border faces. It is zero in the field.
in vec4 section;  // In the border's section: across and up, each 0 or 1, and the normal there.
in float bevelled;

out vec3 v_art;
out vec2 v_spot;
out vec3 v_light;
out vec4 v_inside;  // How far the four sides of the field are.
flat out float v_edge_shade;

void main() {
    bool is_field = outwards == vec2(0.0);
    float width = profile.x, rise = profile.y, drop = profile.z;
    // A flat border has no inner edge to round, and nor has one with no field inside it.
    bool is_level = section.x < 0.5 && rise * size.z == 0.0;
    float bevel = is_level ? 0.0 : profile.w;
    vec2 at = vec2(section.x * width, mix(-drop * section.x, rise, section.y));
    at += bevelled * bevel * (section.zw - vec2(section.x * 2.0 - 1.0, 1.0));
    if (is_field) at = vec2(0.0);
    vec2 local = corner * (size.zw + at.x);
    vec3 world = place.xyz + turned(vec3(local.x, at.y, local.y));
    vec2 facing = is_level ? vec2(0.0, 1.0) : section.zw;
    vec3 normal = turned(vec3(outwards.x * facing.x, facing.y, outwards.y * facing.x));

    if (is_field) {
        v_art = vec3(vec2(dot(world.xz, size.xy), dot(world.xz, vec2(-size.y, size.x))) / weave.x, 0.0);
    } else {
        vec2 along = vec2(-outwards.y, outwards.x);
        float half_side = abs(dot(size.zw, along));
        float fitted = max(round(half_side / weave.y), 1.0) * weave.y / max(half_side, 0.5 * weave.y);
        // The texture is unrolled over the section, from the inner edge of its top.
        float across = at.x + (rise - at.y) * (section.x * 2.0 - 1.0);
        v_art = vec3(vec2(dot(local, along) * fitted, across + 1.0) / weave.x, 1.0);
    }
    vec3 view = normalize(eye - world);
    float gloss = pow(max(dot(normal, normalize(to_lamp + view)), 0.0), 14.0) * min(rise * 2.0, 0.4);
    float light = 0.46 + 0.56 * max(dot(normal, to_lamp), 0.0) + 0.12 * normal.y;
    v_light = (is_field || weave.w > 0.5 ? tint.rgb : vec3(1.0)) * (light + (is_field ? 0.0 : gloss));
    v_spot = world.xz;
    // The side that is towards the lamp throws the wider shade.
    vec2 lampward = vec2(dot(to_lamp.xz, size.xy), dot(to_lamp.xz, vec2(-size.y, size.x)));
    v_inside = vec4(size.zw - local, size.zw + local) / (0.3 + rise * max(vec4(lampward, -lampward), 0.0) * 2.5);
    v_edge_shade = is_field ? weave.z : 0.0;
    gl_Position = camera * vec4(world, 1.0);
}
