#version 330
#include "mark.glsl"
uniform sampler2DArray digits;

const int ARROW = 1, CROSS = 2, BLOT = 3, CORNER = 5, STAR = 6;

void main() {
    int shape = int(v_style.x + 0.5);
    float soft = pixel_size();
    if (shape == ARROW) {
        float head = max(0.7071 * (abs(v_spot.x) + v_spot.y - v_half.y), v_half.y - v_half.x - v_spot.y);
        pixel = paint(min(head, box(v_spot + vec2(0.0, 0.3 * v_half.y), v_half * vec2(0.4, 0.7), 0.03)), soft);
    } else if (shape == CROSS) {
        vec2 folded = abs(v_spot);
        pixel = paint(box(0.7071 * vec2(folded.x + folded.y, folded.x - folded.y), v_half * vec2(1.1, 0.24), 0.03), soft);
    } else if (shape == CORNER) {
        pixel = paint(max(box(v_spot, v_half, 0.03), -0.7071 * (v_spot.x + v_spot.y)), soft);
    } else if (shape == STAR) {
        // Folded into half of one of its five points, it has a single straight edge.
        float bearing = abs(mod(atan(v_spot.x, v_spot.y) + 0.6283, 1.2566) - 0.6283);
        vec2 folded = length(v_spot) * vec2(sin(bearing), cos(bearing));
        pixel = paint(dot(folded - vec2(0.0, v_half.y), vec2(0.891, 0.454)), soft);
    } else if (shape == BLOT) {
        pixel = v_fill * (1.0 - smoothstep(0.55, 1.0, length(v_spot / v_half)));
    } else {
        vec3 at = vec3(0.5 + v_spot / v_half * vec2(0.5, -0.5), v_style.w);
        pixel = v_fill * textureLod(digits, at, log2(soft * 22.0 / v_half.y)).r;
    }
}
