uniform mat4 camera;
uniform vec3 eye;
uniform vec3 to_lamp;
uniform vec3 lamp;  // The middle of the pool of light (x and z), and one over its radius.

// How much of the lamp's light reaches a point of the table.
float lamplight(vec2 spot) {
    vec2 away = (spot - lamp.xy) * lamp.z;
    float fall = 1.0 / (1.0 + 0.62 * dot(away, away));
    return max(1.1 * fall * fall - 0.02, 0.0);
}
