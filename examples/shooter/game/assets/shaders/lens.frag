// The whole frame: shock waves bend it, damage splits its colours, and its corners darken.
#define WAVES 4
uniform vec3 waves[WAVES];  // the centre, from 0 to 1, and the strength that is left
uniform float damage;

vec2 bend(vec2 uv, vec3 wave) {
  vec2 away = (uv - wave.xy) * vec2(IMAGE_SIZE.x / IMAGE_SIZE.y, 1.0);
  float radius = 1.0 - wave.z;
  float crest = 1.0 - smoothstep(0.0, 0.07, abs(length(away) - radius));
  return away / (length(away) + 0.001) * crest * wave.z * wave.z * 0.035;
}

vec4 effect(vec2 uv) {
  vec2 shift = vec2(0.0);
  for (int i = 0; i < WAVES; i++) shift += bend(uv, waves[i]);

  vec2 outwards = uv - 0.5;
  float edge = dot(outwards, outwards);
  vec2 split = outwards * (edge * 0.004 + damage * 0.025) + shift * 0.2;
  uv -= shift;
  vec3 color = vec3(pixel(uv + split).r, pixel(uv).g, pixel(uv - split).b);

  color += vec3(0.9, 0.05, 0.2) * damage * edge + length(shift) * 4.0 * vec3(0.4, 0.7, 1.0);
  return vec4(color * (1.08 - edge * 0.55), 1.0);
}
