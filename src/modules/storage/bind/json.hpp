#pragma once

#include "script/keywords.hpp"

// Between JSON text and Ruby's data.

namespace gmr::bindings {

struct ParseOptions {
  bool symbolize_names = false;
};

// Raises JSON::ParserError, which names `file` unless that is empty.
mrb_value parse_json(ruby::Vm& vm, std::string_view json, std::string_view file = "",
                     ParseOptions options = {});

// Runs Ruby code, for objects that know their own plain form.
std::string generate_json(ruby::Vm& vm, mrb_value data, bool pretty = false);

void bind_json(ruby::Vm& vm);

}  // namespace gmr::bindings
