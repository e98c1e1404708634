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
    // A face that is turned away is dimmer, or a stack that is lit all over would look flat.
    float facing = dot(cross(east, north), normalize(eye - place.xyz));
    v_colour = vec4(colour.rgb * mix(0.62, 1.0, smoothstep(0.15, 0.7, facing)), colour.a);
    v_piece = piece;
    v_ahead = run.x;
    gl_Position = camera * vec4(place.xyz + east * v_spot.x + north * v_spot.y, 1.0);
}
