// A fine picture leans towards the larger copy of a texture. That is too slow for every frame in software.
vec4 crisp(sampler2DArray layers, vec3 at) {
#ifdef FINE
    return texture(layers, at, -0.5);
#else
    return texture(layers, at);
#endif
}
