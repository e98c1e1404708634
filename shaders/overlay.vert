#version 330
uniform vec2 window;
uniform vec2 atlas_size;
in vec2 corner;
in vec4 box;  // Left, top, right and bottom, in pixels.
in vec4 source;
in vec4 colour;
out vec2 v_source;
flat out vec4 v_colour;

void main() {
    vec2 along = corner * 0.5 + 0.5;
    v_source = mix(source.xy, source.zw, along) / atlas_size;
    v_colour = colour;
    gl_Position = vec4((mix(box.xy, box.zw, along) / window * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
