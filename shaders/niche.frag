#version 330
#include "mark.glsl"

const float RISE = 0.6, SHOULDER = 0.55;

// How far a point is outside the arch, whose round shoulders lead to two slopes that meet in a point.
float arch(vec2 spot) {
    float slope = RISE / v_half.x;
    float above = (spot.y - v_half.y + slope * abs(spot.x)) * inversesqrt(1.0 + slope * slope);
    vec2 past = vec2(abs(spot.x) - v_half.x, above) + SHOULDER;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - SHOULDER;
}

void main() {
    float soft = pixel_size(), outside = arch(v_spot), rim = v_style.y;
    float up = v_spot.y + v_half.y;
    // Courses of stone, two to a die, in the shade of the rim.
    vec2 block = vec2(v_spot.x + 0.5 * floor(2.0 * up), 2.0 * up);
    vec2 to_joint = (0.5 - abs(fract(block) - 0.5)) * vec2(1.0, 0.5);
    float joint = clamp(min(to_joint.x, to_joint.y) / max(soft, 0.014), 0.0, 1.0);
    float grain = fract(dot(floor(block), vec2(0.37, 0.61)));
    float shade = 0.5 + 0.5 * smoothstep(0.0, 0.55, -arch(v_spot + vec2(-0.1, 0.16)) - rim + 0.2);
    vec3 wall = v_fill.rgb * shade * (0.8 + 0.14 * joint + 0.06 * grain);
    float across = (outside + rim) / rim;
    vec3 moulding = v_line.rgb * (0.62 + 1.6 * across * (1.0 - across));
    vec3 colour = mix(wall, moulding, clamp((outside + rim) / soft + 0.5, 0.0, 1.0));
    pixel = vec4(colour, 1.0) * clamp(0.5 - max(outside, -up) / soft, 0.0, 1.0);
}
