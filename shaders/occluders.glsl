in vec3 occluder0;
in vec3 occluder1;
in vec3 occluder2;
in vec3 occluder3;
in vec3 occluder4;
flat out vec3 v_occluders[5];

void pass_occluders(mat3 frame) {
    v_occluders[0] = occluder0 * frame;
    v_occluders[1] = occluder1 * frame;
    v_occluders[2] = occluder2 * frame;
    v_occluders[3] = occluder3 * frame;
    v_occluders[4] = occluder4 * frame;
}
