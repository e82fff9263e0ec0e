#include "modules/lighting/light_shaders.hpp"

#include <algorithm>
#include <cmath>

namespace gmr::lighting {
namespace {

constexpr const char* light_start = R"(
uniform vec4 light[4];
uniform sampler2D normals;
vec4 effect(vec2 uv) {
  float squared = dot(uv, uv);
  float away = sqrt(squared);
  float left = max(1.0 - squared, 0.0);
  float shine = left * left / (1.0 + 2.0 * squared);
)";

// Percentage-closer filtering, with weights that slide so that there are no bands. A pixel that
// half of the rays reach is already dark, so an edge fades on its lit side and nothing leaks. The
// edge is crisp beside its occluder, and spreads with the distance behind it.
// ShadowAtlas gives the layout of the two rows. The arctangent is a polynomial, for speed.
constexpr const char* shadow_part = R"(
  vec2 size = abs(uv);
  float t = min(size.x, size.y) / max(max(size.x, size.y), 1e-20);
  float turns = t * (0.158416 + t * t * (-0.045946 + t * t * 0.012627));
  turns = size.y > size.x ? 0.25 - turns : turns;
  turns = uv.x < 0.0 ? 0.5 - turns : turns;
  turns = uv.y < 0.0 ? 1.0 - turns : turns;
  float ray = turns * light[2].y + 0.5;
  float between = fract(ray);
  ivec2 at = ivec2(ray, light[2].x);

  vec4 before = max(away - texelFetch(IMAGE, at, 0), 0.0);
  vec4 around = max(away - texelFetch(IMAGE, at + ivec2(4, 0), 0), 0.0);
  vec4 after = max(away - texelFetch(IMAGE, at + ivec2(8, 0), 0), 0.0);
  vec4 rising = vec4(1.0, 2.0, 3.0, 4.0) - between;
  vec4 peak = vec4(5.0, 6.0, 5.0, 4.0) + vec4(-1.0, -1.0, 1.0, 1.0) * between;
  vec4 falling = vec4(3.0, 2.0, 1.0, 0.0) + between;
  float stopped = dot(min(before * 128.0, 1.0) * rising + min(around * 128.0, 1.0) * peak +
                      min(after * 128.0, 1.0) * falling, vec4(1.0));
  float behind = dot(before * rising + around * peak + after * falling, vec4(1.0));
  float spread = min(3.0 * behind / max(stopped * away, 1e-6), 1.0) * light[0].w;
  float lit = max(1.0 - stopped / 18.0, 0.0);
  shine *= mix(smoothstep(0.0, 0.45, lit), lit * lit, spread);

  vec4 entries = texelFetch(IMAGE, at + ivec2(0, 1), 0);
  vec2 entry = mix(entries.xy, entries.zw, between);
  float depth = away - dot(entry, vec2(255.0 / 256.0, 255.0 / 65536.0));
  shine *= 1.0 - smoothstep(0.0, light[2].z, depth);
)";

constexpr const char* cone_part = R"(
  shine *= smoothstep(light[1].z, light[1].w, dot(uv, light[1].xy) / max(away, 1e-20));
)";

// Lambert's law, divided by what a flat surface would get, so that flat is as with no normal map.
constexpr const char* normals_part = R"(
  vec2 slope = (texelFetch(normals, ivec2(POSITION), 0).xy * 255.0 - 128.0) / 127.0;
  float up = sqrt(max(1.0 - dot(slope, slope), 0.0));
  shine *= clamp(up + dot(slope, light[3].xy - POSITION) / light[3].z, 0.0, 2.5);
)";

constexpr const char* light_end = R"(
  return vec4(light[0].rgb * shine, 1.0);
})";

constexpr const char* flat_source = R"(
vec4 effect(vec2 uv) { return vec4(vec3(128.0 / 255.0), pixel(uv).a); })";

// How uv changes across the target tells how the sprite is turned and flipped. Green is up.
constexpr const char* mapped_source = R"(
uniform sampler2D normals;
vec4 effect(vec2 uv) {
  vec2 slope = (pixel(normals, uv).xy * 255.0 - 128.0) / 127.0;
  vec2 right = normalize(vec2(dFdx(uv.x), dFdy(uv.x)) + 1e-12);
  vec2 down = normalize(vec2(dFdx(uv.y), dFdy(uv.y)) + 1e-12);
  slope = (right * slope.x - down * slope.y) * step(0.002, pixel(normals, uv).a);
  return vec4((slope * 127.0 + 128.0) / 255.0, 0.5, pixel(uv).a);
})";

}  // namespace

// Solves light_start's falloff for half of one step.
double visible_reach(const LightUniforms& light, bool normals) {
  const double brightest = std::max({light.red, light.green, light.blue}) * (normals ? 2.5 : 1);
  const double faint = 0.5 / 255 / std::max(brightest, 1e-9);
  return std::sqrt(std::max(1 + faint - std::sqrt(faint * (faint + 3)), 0.0));
}

LightShaders::~LightShaders() {
  for (const ShaderId shader : shaders_) {
    if (shader != ShaderId::none) store_.destroy(shader);
  }
}

ShaderId LightShaders::light(bool shadows, bool cone, bool normals) {
  return compiled((shadows ? 1 : 0) + (cone ? 2 : 0) + (normals ? 4 : 0),
                  {light_start, shadows ? shadow_part : "", cone ? cone_part : "",
                   normals ? normals_part : "", light_end});
}

ShaderId LightShaders::flat_normals() { return compiled(8, {flat_source}); }

ShaderId LightShaders::mapped_normals() { return compiled(9, {mapped_source}); }

ShaderId LightShaders::compiled(std::size_t slot, std::initializer_list<const char*> parts) {
  if (shaders_[slot] == ShaderId::none) {
    std::string code;
    for (const char* part : parts) code += part;
    shaders_[slot] = store_.create(ShaderSource("the lighting shader", code));
  }
  return shaders_[slot];
}

}  // namespace gmr::lighting
