/* A comment of
   two lines. */
vec4 effect(vec2 uv) {
  return pixel(uv) * missing;
}
