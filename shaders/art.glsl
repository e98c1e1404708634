// Edges are baked as ramps four texels wide. Narrowing a ramp to one pixel keeps it crisp at any zoom.
float sharpness(vec2 uv) {
    vec2 footprint = fwidth(uv);
    return max(1.0, (4.0 / 320.0) / (0.6 * (footprint.x + footprint.y) + 1e-6));
}

float edge(float ramp, float sharp) {
    return clamp((ramp - 0.5) * sharp + 0.5, 0.0, 1.0);
}
