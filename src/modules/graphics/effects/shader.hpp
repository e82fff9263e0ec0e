#pragma once

#include <memory>

#include "modules/graphics/effects/shader_source.hpp"

namespace gmr {

// One file, compiled. All the Shaders that were loaded from it share it.
class ShaderProgram {
 public:
  ShaderProgram(ShaderStore& store, ShaderSource source)
      : store_(store), id_(store.create(source)), source_(std::move(source)) {}
  ShaderProgram(const ShaderProgram&) = delete;
  ShaderProgram& operator=(const ShaderProgram&) = delete;
  ~ShaderProgram() { store_.destroy(id_); }

  ShaderId id() const { return id_; }
  const ShaderSource& source() const { return source_; }
  // Nothing changes if this throws.
  void replace(ShaderSource source);

 private:
  ShaderStore& store_;
  ShaderId id_;
  ShaderSource source_;
};

// A program with values for its uniforms. They are kept by name, so they outlast a change of the
// file. One that was never set, or no longer fits, is zero, or a white texture.
class Shader final : public Managed {
 public:
  explicit Shader(std::shared_ptr<ShaderProgram> program) : program_(std::move(program)) {}

  const std::string& path() const { return program_->source().path(); }
  std::span<const Uniform> uniforms() const { return program_->source().uniforms(); }
  // Throws, with the nearest name, if there is no such uniform.
  const Uniform& uniform(std::string_view name) const;

  // `written` is what the script gave, for it to read back. An array may be given fewer items than
  // it has room for.
  void set(const Uniform& uniform, std::span<const double> numbers, const ScriptValue& written);
  void set(const Uniform& uniform, Texture* texture, const ScriptValue& written);
  // Throws as `set` would.
  static void check(const Uniform& uniform, std::span<const double> numbers);
  ScriptValue written(const Uniform& uniform) const;

  // The values as they are now. The result is good until the next call.
  DrawState state(Blend blend, double time, Filter default_filter);

  void trace(Tracer& tracer) const override;

 private:
  struct Value {
    std::string name;
    std::string_view type;
    std::vector<float> numbers;
    Ref<Texture> texture;
    ScriptValue written;
  };

  const Value* find(const Uniform& uniform) const;
  Value& value_for(const Uniform& uniform);

  std::shared_ptr<ShaderProgram> program_;
  std::vector<Value> values_;
  std::vector<float> state_numbers_;
  std::vector<Sampler> state_textures_;
};

}  // namespace gmr
