layout(std140) uniform View {
    mat4 clip_from_world;
    vec4 eye;
};

#ifdef VERTEX
// A slot is a row of three texels: position and size, orientation, and a light's colour and strength.
uniform sampler2D slots;
uniform int first_slot;
in vec3 position;
in float slot;

vec4 slot_texel(int column) {
    return texelFetch(slots, ivec2(column, first_slot + int(slot) + gl_InstanceID), 0);
}

vec3 turn(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 in_world(vec4 orientation) {
    vec4 place = slot_texel(0);
    return place.xyz + place.w * turn(orientation, position);
}
#else
// Rolls highlights off, and then encodes gamma. A sum of roots is within 0.5 % of the sRGB curve.
vec3 to_display(vec3 light) {
    vec3 c = light * inversesqrt(1.0 + light * light);
    vec3 a = sqrt(c), b = sqrt(a);
    return max(0.6620 * a + 0.6841 * b - 0.3236 * sqrt(b) - 0.0225 * c, 0.0);
}
#endif
