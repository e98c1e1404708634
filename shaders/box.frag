#version 330
#include "mark.glsl"

void main() {
    pixel = paint(box(v_spot, v_half, v_style.z), pixel_size());
}
