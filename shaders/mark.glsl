in vec2 v_spot;
flat in vec2 v_half;
flat in vec4 v_fill;
flat in vec4 v_line;
flat in vec4 v_style;
flat in vec4 v_keyline;
out vec4 pixel;

float box(vec2 spot, vec2 half_size, float corner) {
    vec2 past = abs(spot) - half_size + corner;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - corner;
}

float pixel_size() {
    vec2 footprint = fwidth(v_spot);
    return 0.55 * (footprint.x + footprint.y);
}

// The fill with its outline, at a point so far outside the shape.
vec4 paint(float outside, float soft) {
    vec4 colour = v_fill + (v_line - v_fill * v_line.a) * clamp((outside + v_style.y) / soft + 0.5, 0.0, 1.0);
    colour *= clamp(0.5 - outside / soft, 0.0, 1.0);
    float beside = abs(outside + 0.5 * v_style.y) - 0.5 * v_style.y;
    return colour + v_keyline * (1.0 - colour.a) * clamp((0.016 - beside) / soft + 0.5, 0.0, 1.0);
}
