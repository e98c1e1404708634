#version 330
uniform sampler2D picture;
in vec2 v_art;
out vec4 pixel;

void main() {
    pixel = vec4(1.0, 1.0, 1.0, textureLod(picture, v_art, 0.0).r);
}
