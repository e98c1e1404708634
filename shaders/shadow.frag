#version 330
in vec3 v_cast;
flat in vec3 v_widths;
in vec3 v_near;
flat in vec2 v_blur;
out vec4 pixel;

void main() {
    float outside = length(max(abs(v_cast) - v_widths + 0.07, 0.0));
    float thrown = v_blur.y * (1.0 - smoothstep(0.0, v_blur.x + 0.05, outside));
    float contact = max(1.0 - length(max(abs(v_near) - 0.47, 0.0)) / 0.3, 0.0);
    pixel = vec4(1.0, 1.0, 1.0, (1.0 - thrown) * (1.0 - 0.6 * contact * contact));
}
