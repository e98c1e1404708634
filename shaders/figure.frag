#version 330
#include "mark.glsl"
uniform sampler2DArray digits;

const int ARROW = 1, CROSS = 2, BLOT = 3;

void main() {
    int shape = int(v_style.x + 0.5);
    float soft = pixel_size();
    if (shape == ARROW) {
        float head = max(0.7071 * (abs(v_spot.x) + v_spot.y - v_half.y), v_half.y - v_half.x - v_spot.y);
        pixel = paint(min(head, box(v_spot + vec2(0.0, 0.3 * v_half.y), v_half * vec2(0.4, 0.7), 0.03)), soft);
    } else if (shape == CROSS) {
        vec2 folded = abs(v_spot);
        pixel = paint(box(0.7071 * vec2(folded.x + folded.y, folded.x - folded.y), v_half * vec2(1.1, 0.24), 0.03), soft);
    } else if (shape == BLOT) {
        pixel = v_fill * (1.0 - smoothstep(0.55, 1.0, length(v_spot / v_half)));
    } else {
        vec3 at = vec3(0.5 + v_spot / v_half * vec2(0.5, -0.5), v_style.w);
        pixel = v_fill * textureLod(digits, at, log2(soft * 22.0 / v_half.y)).r;
    }
}
