#include "modules/storage/bind/json.hpp"

#include <unordered_set>

#include "files/json_document.hpp"
#include "files/json_writer.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"

namespace gmr::ruby {

template <>
struct Keywords<bindings::ParseOptions> {
  static constexpr std::array list{
      keyword<&bindings::ParseOptions::symbolize_names>("symbolize_names")};
};

struct GenerateOptions {
  std::optional<bool> pretty;
};

template <>
struct Keywords<GenerateOptions> {
  static constexpr std::array list{keyword<&GenerateOptions::pretty>("pretty")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

struct ParserErrorClass;

// Reading a number takes time that grows with the square of its length.
constexpr std::size_t max_json_digits = 10'000;

class Builder {
 public:
  Builder(Vm& vm, std::string_view file, ParseOptions options)
      : vm_(vm), mrb_(vm.mrb()), file_(file), options_(options) {}

  mrb_value build(JsonValue value, std::size_t depth) {
    using Kind = JsonValue::Kind;
    switch (value.kind()) {
      case Kind::boolean: return to_ruby(mrb_, value.boolean());
      case Kind::integer: return to_ruby(mrb_, value.integer());
      case Kind::big_integer: return build_big_integer(value.digits());
      case Kind::real: return to_ruby(mrb_, value.real());
      case Kind::string: return to_ruby(mrb_, value.string());
      case Kind::array: return build_array(value, deeper(depth));
      case Kind::object: return build_hash(value, deeper(depth));
      case Kind::null: break;
    }
    return mrb_nil_value();
  }

 private:
  std::size_t deeper(std::size_t depth) const {
    if (depth < max_json_depth) return depth + 1;
    throw JsonError(text(file_.empty() ? "the text" : text("\"", file_, "\""),
                         " is nested deeper than the limit of ", max_json_depth));
  }

  mrb_value build_big_integer(std::string_view digits) const {
    if (digits.size() <= max_json_digits) return integer_from_text(mrb_, digits);
    throw JsonError(text("a number is past the limit of ", max_json_digits, " digits"));
  }

  mrb_value build_array(JsonValue value, std::size_t depth) {
    const mrb_value array = mrb_ary_new(mrb_);
    value.each_item([&](JsonValue item) {
      const Arena arena(mrb_);
      mrb_ary_push(mrb_, array, build(item, depth));
    });
    return array;
  }

  mrb_value build_hash(JsonValue value, std::size_t depth) {
    const mrb_value hash = mrb_hash_new(mrb_);
    value.each_member([&](std::string_view name, JsonValue member) {
      const Arena arena(mrb_);
      // A Hash would copy a String key that is not frozen.
      const mrb_value key = options_.symbolize_names ? mrb_symbol_value(vm_.symbol(name))
                                                     : mrb_obj_freeze(mrb_, to_ruby(mrb_, name));
      mrb_hash_set(mrb_, hash, key, build(member, depth));
    });
    return hash;
  }

  Vm& vm_;
  mrb_state* mrb_;
  std::string_view file_;
  ParseOptions options_;
};

// An object's own conversion may change anything, so each level holds what it works on.
class Generator {
 public:
  Generator(Vm& vm, bool pretty) : vm_(vm), mrb_(vm.mrb()), writer_(pretty) {}

  std::string generate(mrb_value data) {
    try {
      write(data);
    } catch (const Error& error) {
      fail(error.fault(), error.what(), place());
    }
    return writer_.finish();
  }

 private:
  // A container that is being written, and how far that has come.
  struct Level {
    const void* container;
    std::string key;
    mrb_int index = -1;  // in an Array
  };

  // Such as " (at player.items[2])".
  std::string place() const {
    constexpr std::size_t most_levels = 8;
    std::string path;
    for (std::size_t i = 0; i < std::min(levels_.size(), most_levels); ++i) {
      const Level& level = levels_[i];
      if (level.index >= 0) path += text("[", level.index, "]");
      if (!level.key.empty()) path += text(path.empty() ? "" : ".", level.key);
    }
    return path.empty() ? "" : text(" (at ", path, levels_.size() > most_levels ? "...)" : ")");
  }

  void write(mrb_value value) {
    if (mrb_nil_p(value)) return writer_.null();
    if (mrb_true_p(value) || mrb_false_p(value)) return writer_.boolean(mrb_test(value));
    if (mrb_integer_p(value)) return writer_.integer(mrb_integer(value));
    if (mrb_bigint_p(value)) return write_big_integer(value);
    if (mrb_float_p(value)) return writer_.real(mrb_float(value));
    if (mrb_string_p(value) || mrb_symbol_p(value)) return writer_.string(name_from(mrb_, value));

    const Arena arena(mrb_);
    mrb_gc_protect(mrb_, value);
    for (const Level& level : levels_) {
      if (level.container != mrb_ptr(value)) continue;
      fail(Fault::argument, "data that contains itself (a cycle) cannot be written as JSON");
    }
    const mrb_value plain = plain_form(value);
    levels_.push_back({mrb_ptr(value)});
    mrb_array_p(plain) ? write_array(plain) : write_hash(plain);
    levels_.pop_back();
  }

  void write_big_integer(mrb_value value) {
    const Arena arena(mrb_);
    const std::string digits = integer_text(mrb_, value);
    if (digits.size() > max_json_digits) {
      fail(Fault::range, "a number is past the limit of ", max_json_digits, " digits");
    }
    writer_.raw(digits);
  }

  mrb_value plain_form(mrb_value value) {
    if (mrb_array_p(value) || mrb_hash_p(value)) return value;
    const mrb_value plain = call(vm_, vm_.module("JSON"), "__plain_form", value);
    if (mrb_array_p(plain) || mrb_hash_p(plain)) return plain;
    fail(Fault::type, describe(mrb_, value), " cannot be written as JSON");
  }

  void write_array(mrb_value array) {
    writer_.begin_array();
    for (mrb_int i = 0; i < RARRAY_LEN(array); ++i) {
      levels_.back().index = i;
      write(RARRAY_PTR(array)[i]);
    }
    writer_.end_array();
  }

  void write_hash(mrb_value hash) {
    const mrb_value keys = mrb_hash_keys(mrb_, hash);
    const mrb_value values = mrb_hash_values(mrb_, hash);
    check_keys_differ(keys);
    writer_.begin_object();
    for (mrb_int i = 0; i < std::min(RARRAY_LEN(keys), RARRAY_LEN(values)); ++i) {
      levels_.back().key.clear();
      std::string key = key_text(RARRAY_PTR(keys)[i]);
      writer_.key(key);
      levels_.back().key = std::move(key);
      write(RARRAY_PTR(values)[i]);
    }
    writer_.end_object();
  }

  // Keys of different classes, such as 1 and "1", can have the same text.
  void check_keys_differ(mrb_value keys) const {
    const std::span all(RARRAY_PTR(keys), static_cast<std::size_t>(RARRAY_LEN(keys)));
    if (std::all_of(all.begin(), all.end(),
                    [&](mrb_value key) { return mrb_type(key) == mrb_type(all[0]); }))
      return;
    std::unordered_set<std::string> seen;
    for (const mrb_value key : all) {
      if (seen.insert(key_text(key)).second) continue;
      fail(Fault::argument, "two keys of a Hash would both be written as \"", key_text(key), "\"");
    }
  }

  std::string key_text(mrb_value key) const {
    if (mrb_integer_p(key)) return text(mrb_integer(key));
    if (mrb_bigint_p(key)) return integer_text(mrb_, key);
    if (mrb_string_p(key) || mrb_symbol_p(key)) return std::string(name_from(mrb_, key));
    fail(Fault::type, "a key in JSON is a String, a Symbol or an Integer, got ",
         describe(mrb_, key));
  }

  Vm& vm_;
  mrb_state* mrb_;
  JsonWriter writer_;
  std::vector<Level> levels_;
};

mrb_value parse(Vm& vm, std::string_view json, ParseOptions options) {
  return parse_json(vm, json, "", options);
}

std::string stringify(Vm& vm, mrb_value data, std::optional<bool> pretty, GenerateOptions options) {
  return generate_json(vm, data, options.pretty.value_or(pretty.value_or(false)));
}

}  // namespace

mrb_value parse_json(Vm& vm, std::string_view json, std::string_view file, ParseOptions options) {
  mrb_value message;
  try {
    const JsonDocument document(json, file);
    return Builder(vm, file, options).build(document.root(), 0);
  } catch (const JsonError& error) {
    message = to_ruby(vm.mrb(), error.what());
  }
  RClass* type = vm.class_in(slot_of<ParserErrorClass>);
  mrb_exc_raise(vm.mrb(), mrb_exc_new_str(vm.mrb(), type, message));
  return mrb_nil_value();
}

std::string generate_json(Vm& vm, mrb_value data, bool pretty) {
  return Generator(vm, pretty).generate(data);
}

void bind_json(Vm& vm) {
  mrb_state* mrb = vm.mrb();
  RClass* error =
      mrb_define_class_under(mrb, vm.module("JSON"), "ParserError", mrb_class_get(mrb, "IOError"));
  mrb_gc_register(mrb, mrb_obj_value(error));
  vm.fill_slot(slot_of<ParserErrorClass>, error);

  Module(vm, "JSON").function<&parse>("parse").function<&stringify>("stringify");
}

}  // namespace gmr::bindings
