// Sways the image from side to side.
uniform float strength;

vec4 effect(vec2 uv) {
  float sway = sin(uv.y * 20.0 + TIME * 4.0) * strength;
  return pixel(uv + vec2(sway / IMAGE_SIZE.x, 0.0));
}
