in vec2 corner;  // Which corner of the field a vertex belongs to.
in vec4 place;
in vec4 size;  // Its east, as x and z, and half its field's width and depth.
in vec4 tint;
in vec4 profile;  // The border's width, rise, drop and bevel.
in vec4 weave;  // The field's span, the border's period, the shade where they meet, and if the border is dyed.

vec3 turned(vec3 local) {
    return vec3(local.x * size.x - local.z * size.y, local.y, local.x * size.y + local.z * size.x);
}
