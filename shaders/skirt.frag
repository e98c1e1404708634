#version 330
in float v_dark;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.0, 0.0, v_dark * v_dark);
}
