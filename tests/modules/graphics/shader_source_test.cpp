#include "modules/graphics/effects/shader_source.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr const char* effect = "\nvec4 effect(vec2 uv) {\n  return pixel(uv);\n}\n";

std::string refusal_of(std::string_view code) {
  try {
    return ShaderSource("a.frag", code).code();
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(ShaderSource, ReadsEveryFormOfDeclaration) {
  const ShaderSource source("a.frag",
                            text("const int N = 4;\r\n// uniform float no;\r\n",
                                 "uniform mediump vec3 a,b[N];uniform\nmat3[2] c;", effect));
  std::string found;
  for (const Uniform& uniform : source.uniforms()) found += text(uniform.name, uniform.numbers());
  EXPECT_EQ(found, "a3b12c18");
}

TEST(ShaderSource, RefusesWhatWebGlLacksByLine) {
  for (const char* line :
       {"#version 330", "void main() {}", "uniform float a = 1.0;", "uniform dvec2 a;",
        "uniform float a[2 * 2];", "float \xc3\xa9;", "uniform sampler2D a[2];",
        "uniform sampler2D a, b, c, d, e, f, g, h;"}) {
    EXPECT_TRUE(refusal_of(text("/*\r\n*/\r", line, effect)).starts_with("a.frag:3: ")) << line;
  }
  EXPECT_EQ(refusal_of(""), "a.frag: it has no function `vec4 effect(vec2 uv)`");
}

TEST(ShaderSource, ExplainsTheLogOfEachKindOfDriver) {
  const ShaderSource source("a.frag", effect);
  EXPECT_EQ(
      source.explain("0:22(1): warning: old\n0:23(5): error: bad\n0:24(1): error: more\n", 20),
      "a.frag:3: bad");
  EXPECT_EQ(source.explain("0(23) : error C1008: bad\n", 20), "a.frag:3: error C1008: bad");
  EXPECT_EQ(source.explain("ERROR: 0:23: 'x' : bad\n", 20), "a.frag:3: 'x' : bad");
  EXPECT_EQ(source.explain("0:99(1): error: ends early", 20), "a.frag:4: ends early");
  EXPECT_EQ(source.explain("error: too large", 20), "a.frag: too large");
}

TEST(ShaderSource, AnyJumbleIsReadOrRefused) {
  const std::array words{"uniform ", "vec2 ", "N",  "[", "]", ",",        ";",       "=",     "/*",
                         "*/",       "//",    "\n", "/", "3", "#define ", "effect(", "highp "};
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string code = "x";
    for (auto left = random() % 12; left > 0; --left) code += words[random() % words.size()];
    EXPECT_FALSE(refusal_of(code).empty());
  }
}

}  // namespace
}  // namespace gmr
