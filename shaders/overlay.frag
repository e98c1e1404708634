#version 330
uniform sampler2D atlas;
in vec2 v_source;
flat in vec4 v_colour;
out vec4 pixel;

void main() {
    pixel = texture(atlas, v_source) * v_colour;
}
