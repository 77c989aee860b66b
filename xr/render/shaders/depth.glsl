// The shadow map.
#include "common.glsl"

#ifdef VERTEX
void main() {
    gl_Position = clip_from_world * vec4(in_world(slot_texel(1)), 1.0);
}
#else
void main() {}
#endif
