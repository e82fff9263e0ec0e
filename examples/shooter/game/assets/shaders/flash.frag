// Whitens what has just been hit.
uniform float amount;

vec4 effect(vec2 uv) {
  vec4 own = pixel(uv);
  return vec4(mix(own.rgb, vec3(1.0), amount), own.a);
}
