#version 330
#include "art.glsl"
uniform sampler2DArray faces;
uniform sampler2DArray pieces;
in vec2 v_spot;
flat in vec4 v_colour;
flat in vec4 v_piece;
flat in float v_ahead;
out vec4 pixel;

// A piece runs clockwise round the middle of its face, so the bearing tells how far along a point is.
float how_far_along() {
    float from_middle = mod(atan(v_spot.x, v_spot.y) / 1.5708 - v_piece.y - v_piece.z / 2.0 + 2.0, 4.0) - 2.0;
    float along = clamp(0.5 + from_middle / v_piece.z, 0.0, 1.0);
    return mix(1.0 - along, along, v_piece.w);
}

void main() {
    vec3 at = vec3(0.5 + v_spot.x, 0.5 - v_spot.y, v_piece.x);
    vec4 art = texture(faces, at);
    float sharp = sharpness(v_spot);
    float mine = dot(texture(pieces, at), vec4(equal(vec4(0, 1, 2, 3), vec4(v_piece.y))));
    float cover = edge(mine * 2.5, sharp) * (1.0 - edge(art.r, sharp));

    float behind = 8.0;
    if (v_ahead < 8.0) behind = v_ahead - how_far_along();
    float head = 1.0 - smoothstep(0.0, 5.0, behind);
    cover *= smoothstep(0.0, 0.35, behind) * mix(v_colour.a, 1.0, head);
    // As gilding does, it deepens in the shade and pales where the ribbon is highest.
    vec3 gilt = mix(v_colour.rgb * v_colour.rgb, v_colour.rgb, art.g) * (0.3 + 0.76 * art.g);
    gilt += 0.3 * max(dot(art.ba * 2.0 - 1.0, vec2(1.0, -1.0)), 0.0) * art.g;
    vec3 glow = mix(gilt, vec3(1.0, 0.99, 0.88), head * head);
    pixel = vec4(glow, 1.0) * cover;
}
