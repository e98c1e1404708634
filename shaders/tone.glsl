// Light is added up in linear space. This bends the brightest down, and gives what the screen takes.
vec3 tone_mapped(vec3 light) {
    return sqrt(light * 1.25 / (1.0 + 0.42 * light));
}
