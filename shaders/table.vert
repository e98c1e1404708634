#version 330
#include "scene.glsl"
in vec2 corner;
in vec4 place;
out vec2 v_spot;
out vec2 v_from_window;  // From the middle of the window's reflection in the varnish, in its radii.

void main() {
    v_spot = place.xz + corner * place.w;
    vec2 away = normalize(lamp.xy - eye.xz + vec2(0.0, -1e-3));
    vec2 window = vec2(-away.y, away.x) * 0.85 - away * 0.55;
    v_from_window = ((v_spot - lamp.xy) * lamp.z - window) * 1.25;
    gl_Position = camera * vec4(v_spot.x, place.y, v_spot.y, 1.0);
}
