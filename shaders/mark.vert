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

void main() {
    v_half = vec2(east.w, north.w);
    v_spot = corner * (v_half + 0.04);
    v_fill = vec4(fill.rgb, 1.0) * fill.a;
    v_line = vec4(line.rgb, 1.0) * line.a;
    v_style = style;
    gl_Position = camera * vec4(place.xyz + east.xyz * v_spot.x + north.xyz * v_spot.y, 1.0);
}
