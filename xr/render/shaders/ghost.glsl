// Things that are only pictures: clear in the middle, and bright at the edges.
#include "common.glsl"

#ifdef VERTEX
in vec3 normal;
in vec4 surface;
out vec3 v_normal;
out vec3 v_to_eye;
flat out vec4 v_light;
flat out float v_solid;

void main() {
    vec4 orientation = slot_texel(1);
    vec3 world = in_world(orientation);
    v_normal = turn(orientation, normal);
    v_to_eye = eye.xyz - world;
    v_light = slot_texel(2);
    v_solid = surface.z;
    gl_Position = clip_from_world * vec4(world, 1.0);
}
#else
in vec3 v_normal;
in vec3 v_to_eye;
flat in vec4 v_light;
flat in float v_solid;
out vec4 pixel;

void main() {
    float edge = 1.0 - abs(dot(normalize(v_normal), normalize(v_to_eye)));
    float cover = mix(0.5 + 0.7 * edge * edge, 1.0, v_solid);
    pixel = vec4(to_display(v_light.rgb * (1.1 + edge)), min(v_light.a * cover, 1.0));
}
#endif
