#version 330
uniform sampler2DArray digits;
in vec2 v_spot;
flat in vec2 v_half;
flat in vec4 v_fill;
flat in vec4 v_line;
flat in vec4 v_style;
out vec4 pixel;

const int BOX = 0, ARROW = 1, CROSS = 2, BLOT = 3, DIGIT = 4;

float box(vec2 spot, vec2 half_size, float corner) {
    vec2 past = abs(spot) - half_size + corner;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - corner;
}

void main() {
    int shape = int(v_style.x + 0.5);
    vec2 footprint = fwidth(v_spot);
    float soft = 0.55 * (footprint.x + footprint.y);
    float outside = box(v_spot, v_half, v_style.z);
    float cover = 1.0;
    if (shape == ARROW) {
        float head = max(0.7071 * (abs(v_spot.x) + v_spot.y - v_half.y), v_half.y - v_half.x - v_spot.y);
        outside = min(head, box(v_spot + vec2(0.0, 0.3 * v_half.y), v_half * vec2(0.4, 0.7), 0.03));
    } else if (shape == CROSS) {
        vec2 folded = abs(v_spot);
        outside = box(0.7071 * vec2(folded.x + folded.y, folded.x - folded.y), v_half * vec2(1.1, 0.24), 0.03);
    } else if (shape == BLOT) {
        cover = 1.0 - smoothstep(0.55, 1.0, length(v_spot / v_half));
    } else if (shape == DIGIT) {
        cover = textureLod(digits, vec3(0.5 + v_spot / v_half * vec2(0.5, -0.5), v_style.w), log2(soft * 22.0 / v_half.y)).r;
    }
    vec4 paint = v_fill + (v_line - v_fill * v_line.a) * clamp((outside + v_style.y) / soft + 0.5, 0.0, 1.0);
    pixel = paint * cover * clamp(0.5 - outside / soft, 0.0, 1.0);
}
