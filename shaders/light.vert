#version 330
#include "scene.glsl"
in vec2 corner;
in vec4 place;
in vec3 east;
in vec3 north;
in vec4 colour;
in vec4 piece;  // Layer, the side where it is over, its quarter turns, and whether it is travelled clockwise.
in vec2 run;  // How many pieces the head of the light is past this one's start.

out vec2 v_spot;
flat out vec4 v_colour;
flat out vec4 v_piece;
flat out float v_ahead;

void main() {
    v_spot = corner * 0.5;
    v_colour = colour;
    v_piece = piece;
    v_ahead = run.x;
    gl_Position = camera * vec4(place.xyz + east * v_spot.x + north * v_spot.y, 1.0);
}
