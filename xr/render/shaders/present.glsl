// Copies the finished picture into the target.
#ifdef VERTEX
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
uniform sampler2D image;
uniform bool decode;
out vec4 pixel;

void main() {
    vec3 c = texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 light = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
    pixel = vec4(decode ? light : c, 1.0);
}
#endif
