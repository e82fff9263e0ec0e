#include "base/math/vec3.hpp"
#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/effects/draw_blocks.hpp"
#include "modules/graphics/effects/shader_cache.hpp"
#include "script/binder.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

// Flattens a script's value into the numbers of one uniform.
class Numbers {
 public:
  Numbers(mrb_state* mrb, const Uniform& uniform) : mrb_(mrb), uniform_(uniform) {}

  std::span<const double> all() const { return std::span(numbers_).first(count_); }

  void read(mrb_value value, int depth = 0) {
    constexpr int deepest = 3;  // an array of matrices, each an Array of columns
    if (mrb_array_p(value) && depth < deepest) {
      for (mrb_int i = 0; i < RARRAY_LEN(value); ++i) read(RARRAY_PTR(value)[i], depth + 1);
    } else if (is_number(value)) {
      add({from_ruby<double>(mrb_, value)});
    } else if (mrb_true_p(value) || mrb_false_p(value)) {
      add({mrb_true_p(value) ? 1.0 : 0.0});
    } else if (mrb_symbol_p(value) || mrb_string_p(value)) {
      read_color(value);
    } else if (const Vec2* point = native<Vec2>(value)) {
      add({point->x, point->y});
    } else if (const Vec3* vector = native<Vec3>(value)) {
      add({vector->x, vector->y, vector->z});
    } else if (const Rect* rect = native<Rect>(value)) {
      add({rect->x, rect->y, rect->w, rect->h});
    } else {
      fail_type(mrb_, value, text("a value for a ", uniform_.type));
    }
  }

  void read_color(mrb_value value) {
    if (uniform_.type != "vec3" && uniform_.type != "vec4") {
      fail(Fault::type, "a color needs a vec3 or a vec4, and this is a ", uniform_.type);
    }
    const Color color = from_ruby<Color>(mrb_, value);
    add({color.r / 255.0, color.g / 255.0, color.b / 255.0});
    if (uniform_.width == 4) add({color.a / 255.0});
  }

 private:
  void add(std::initializer_list<double> numbers) {
    for (const double number : numbers) {
      if (count_ == numbers_.size()) fail(Fault::range, "over the limit of ", count_, " numbers");
      numbers_[count_++] = number;
    }
  }

  mrb_state* mrb_;
  const Uniform& uniform_;
  std::array<double, 4096> numbers_;
  std::size_t count_ = 0;
};

// An Array is numbers unless `IsColor` says that it is a colour.
template <bool IsColor, bool OnlyChecks = false>
void set_uniform(Shader& shader, Vm& vm, DrawBlocks& blocks, mrb_value name, mrb_value value) {
  const Uniform& uniform = shader.uniform(name_from(vm.mrb(), name));
  const ScriptValue written = from_ruby<ScriptValue>(vm.mrb(), value);
  try {
    if (uniform.kind == Uniform::Kind::texture && !IsColor) {
      Texture* texture = from_ruby<Texture*>(vm.mrb(), value);
      if (!OnlyChecks) shader.set(uniform, texture, written);
    } else {
      Numbers numbers(vm.mrb(), uniform);
      IsColor ? numbers.read_color(value) : numbers.read(value);
      OnlyChecks ? Shader::check(uniform, numbers.all())
                 : shader.set(uniform, numbers.all(), written);
    }
  } catch (const Error& error) {
    fail(error.fault(), uniform.name, ": ", error.what());
  }
  if (!OnlyChecks) blocks.changed(shader);
}

ScriptValue get_uniform(const Shader& shader, Vm& vm, mrb_value name) {
  return shader.written(shader.uniform(name_from(vm.mrb(), name)));
}

Shader& load_shader(Vm& vm, ShaderCache& cache, std::string_view path) {
  return vm.make<Shader>(cache.load(path));
}

DrawBlocks::Id begin_shader(Shader& shader, DrawBlocks& blocks) {
  return blocks.begin_shader(shader);
}

}  // namespace

void bind_shaders(Vm& vm) {
  Class<Shader>(vm, "Shader")
      .class_method<&load_shader>("__load")
      .method<&Shader::path>("path")
      .method<&get_uniform>("[]")
      .method<&set_uniform<false>>("[]=")
      .method<&set_uniform<false, true>>("__check")
      .method<&set_uniform<true>>("set_color")
      .method<&begin_shader>("__use");
}

}  // namespace gmr::bindings
