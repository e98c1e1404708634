#version 330
// Only the blending matters: it darkens what is there by its own alpha.
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
}
