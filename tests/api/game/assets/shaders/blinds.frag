// A scene transition: the old picture closes like a blind of ten slats.
uniform float progress;

vec4 effect(vec2 uv) {
  return vec4(pixel(uv).rgb, step(progress, fract(uv.y * 10.0)));
}
