// Mixes a colour into whatever is drawn.
uniform vec3 color;
uniform float amount;

vec4 effect(vec2 uv) {
  vec4 own = pixel(uv);
  return vec4(mix(own.rgb, color, amount), own.a);
}
