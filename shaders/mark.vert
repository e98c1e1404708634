#version 330
#include "scene.glsl"
in vec2 corner;
in vec4 place;
in vec4 east;  // A direction and half the width.
in vec4 north;
in vec4 fill;
in vec4 line;
in vec4 style;  // Shape, line thickness, corner radius, digit.

out vec2 v_spot;
flat out vec2 v_half;
flat out vec4 v_fill;
flat out vec4 v_line;
flat out vec4 v_style;
flat out vec4 v_keyline;

void main() {
    v_half = vec2(east.w, north.w);
    v_spot = corner * (v_half + 0.04);
    v_fill = vec4(fill.rgb, 1.0) * fill.a;
    v_line = vec4(line.rgb, 1.0) * line.a;
    v_style = style;
    // A bare outline is edged in a colour unlike its own, so that it shows on any ground and is no strand.
    vec3 unlike = max(line.r, max(line.g, line.b)) < 0.35 ? vec3(0.99, 0.97, 0.9) : vec3(0.08, 0.05, 0.03);
    v_keyline = vec4(unlike, 1.0) * (fill.a < 0.5 && line.a > 0.75 ? 0.8 : 0.0);
    gl_Position = camera * vec4(place.xyz + east.xyz * v_spot.x + north.xyz * v_spot.y, 1.0);
}
