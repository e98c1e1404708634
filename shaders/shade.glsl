// The shade that nearby dice throw on a solid. All is in one frame, which they are taken to be square to.
flat in vec3 v_occluders[5];

float outside_die(vec3 offset) {
    vec3 far = abs(offset);
    return max(max(far.x, far.y), far.z) - 0.5;
}

// How much of the lamp reaches a point, and how much of the room.
vec2 exposure(vec3 point, vec3 normal, vec3 lamp) {
    vec2 open = vec2(1.0);
    for (int each = 0; each < 5; each++) {
        vec3 from = point - v_occluders[each];
        float along = max(-dot(from, lamp), 0.12);
        float blur = 0.03 + 0.11 * along;
        open.x = min(open.x, smoothstep(-blur, blur, outside_die(from + lamp * along)));
        float crease = clamp(1.0 - outside_die(from + normal * 0.42) / 0.42, 0.0, 1.0);
        open.y *= 1.0 - 0.55 * crease * crease;
    }
    return open;
}
