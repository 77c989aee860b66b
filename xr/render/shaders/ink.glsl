// Lettering and lines, on a surface or, with ON_SCREEN, over the picture.
#include "common.glsl"

#ifdef VERTEX
uniform vec2 size;
in vec2 uv;
in vec4 ink;
out vec2 v_uv;
flat out vec4 v_ink;

void main() {
    v_uv = uv;
    v_ink = ink;
#ifdef ON_SCREEN
    gl_Position = vec4(2.0 * position.xy / size - 1.0, 0.0, 1.0);
#else
    // Drawn a little toward the eye, which moves nothing in the picture but wins the depth test.
    gl_Position = clip_from_world * vec4(mix(in_world(slot_texel(1)), eye.xyz, 0.001), 1.0);
#endif
}
#else
uniform sampler2D glyphs;
in vec2 v_uv;
flat in vec4 v_ink;
out vec4 pixel;

void main() {
    // Four taps of a finer level keep print sharp where it is seen aslant.
    vec2 x = dFdx(v_uv), y = dFdy(v_uv);
    vec2 a = 0.12 * x + 0.3 * y, b = 0.3 * x - 0.12 * y;
    float cover = texture(glyphs, v_uv + a, -1.2).r + texture(glyphs, v_uv - a, -1.2).r
                + texture(glyphs, v_uv + b, -1.2).r + texture(glyphs, v_uv - b, -1.2).r;
    pixel = vec4(v_ink.rgb, v_ink.a * 0.25 * cover);
}
#endif
