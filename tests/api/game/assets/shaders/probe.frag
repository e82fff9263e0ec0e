// Shows one kind of input as a colour. Accents such as é may be in a comment.
#define STOPS 3
uniform int show;
uniform highp vec2 point, unused;
uniform vec4 stops[STOPS];
uniform mat2 turn;
uniform bool lit;
uniform sampler2D first;
uniform sampler2D second;
/* uniform float hidden; */

vec4 effect(vec2 uv) {
  if (show == 0) return vec4(turn * point, lit ? 1.0 : 0.0, 1.0);
  if (show == 1) return stops[int(uv.x * float(STOPS))];
  if (show == 2) return vec4(pixel(first, uv).rgb + pixel(second, uv).rgb, 1.0);
  if (show == 3) return vec4(POSITION / TARGET_SIZE, TIME, 1.0);
  return vec4(IMAGE_SIZE / 255.0, TINT.b, 1.0);
}
