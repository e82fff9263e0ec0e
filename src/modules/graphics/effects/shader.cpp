#include "modules/graphics/effects/shader.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"

namespace gmr {
void Shader::check(const Uniform& uniform, std::span<const double> numbers) {
  const std::size_t count = numbers.size();
  if (uniform.length == 1 && count != uniform.numbers()) {
    fail(Fault::argument, "a ", uniform.type, " takes ", uniform.width,
         uniform.width == 1 ? " number" : " numbers", ", got ", count);
  }
  if (count > uniform.numbers() || count % uniform.width != 0) {
    fail(Fault::argument, "it takes up to ", uniform.length, " of ", uniform.type, ", got ", count,
         " numbers");
  }
  // Integers travel as floats too.
  const bool whole = uniform.kind == Uniform::Kind::integer;
  const double limit = whole ? 1 << std::numeric_limits<float>::digits : 1e38;
  for (const double number : numbers) {
    if (!(std::abs(number) <= limit)) fail(Fault::range, number, " is over the limit of ", limit);
    if (whole && number != std::floor(number)) {
      fail(Fault::argument, "expected a whole number, got ", number);
    }
  }
}

void ShaderProgram::replace(ShaderSource source) {
  const ShaderId replacement = store_.create(source);
  store_.destroy(id_);
  id_ = replacement;
  source_ = std::move(source);
}

const Uniform& Shader::uniform(std::string_view name) const {
  const auto uniforms = program_->source().uniforms();
  for (const Uniform& uniform : uniforms) {
    if (uniform.name == name) return uniform;
  }
  if (uniforms.empty()) fail(Fault::argument, "unknown uniform :", name, "; ", path(), " has none");
  std::vector<std::string_view> names;
  for (const Uniform& uniform : uniforms) names.push_back(uniform.name);
  fail_unknown("uniform", name, names);
}

const Shader::Value* Shader::find(const Uniform& uniform) const {
  for (const Value& value : values_) {
    if (value.name == uniform.name && value.type == uniform.type) return &value;
  }
  return nullptr;
}

Shader::Value& Shader::value_for(const Uniform& uniform) {
  const Value* found = find(uniform);
  if (found != nullptr) return values_[found - values_.data()];
  return values_.emplace_back(Value{uniform.name, uniform.type});
}

void Shader::set(const Uniform& uniform, std::span<const double> numbers,
                 const ScriptValue& written) {
  check(uniform, numbers);
  Value& value = value_for(uniform);
  value.numbers.assign(numbers.begin(), numbers.end());
  value.written = written;
}

void Shader::set(const Uniform& uniform, Texture* texture, const ScriptValue& written) {
  Value& value = value_for(uniform);
  value.texture = texture;
  value.written = written;
}

ScriptValue Shader::written(const Uniform& uniform) const {
  const Value* value = find(uniform);
  return value != nullptr ? value->written : ScriptValue{};
}

DrawState Shader::state(Blend blend, double time, Filter default_filter) {
  state_numbers_.clear();
  state_textures_.clear();
  for (const Uniform& uniform : program_->source().uniforms()) {
    const Value* value = find(uniform);
    if (uniform.kind == Uniform::Kind::texture) {
      const Texture* texture = value != nullptr ? value->texture.get() : nullptr;
      state_textures_.push_back(
          texture == nullptr
              ? Sampler{}
              : Sampler{texture->id(), texture->filter.value_or(default_filter), true});
      continue;
    }
    const std::size_t end = state_numbers_.size() + uniform.numbers();
    if (value != nullptr) {
      state_numbers_.insert(state_numbers_.end(), value->numbers.begin(), value->numbers.end());
    }
    state_numbers_.resize(end);
  }
  return {blend, program_->id(), static_cast<float>(time), state_numbers_, state_textures_};
}

void Shader::trace(Tracer& tracer) const {
  for (const Value& value : values_) {
    tracer.mark(value.texture);
    tracer.mark(value.written);
  }
}

}  // namespace gmr
