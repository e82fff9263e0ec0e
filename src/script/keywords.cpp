#include "script/keywords.hpp"

#include <mruby/hash.h>

namespace gmr::ruby {
namespace {

struct Reading {
  std::span<const Keyword> list;
  void* definition;
  std::uint64_t given = 0;
};

[[noreturn]] void fail_keyword(std::string_view name, std::span<const Keyword> list) {
  std::vector<std::string_view> names;
  for (const Keyword& keyword : list) names.push_back(keyword.name);
  fail_unknown("keyword", name, names);
}

int read_keyword(mrb_state* mrb, mrb_value key, mrb_value value, void* data) {
  Reading& reading = *static_cast<Reading*>(data);
  const std::string_view name = name_from(mrb, key);
  for (std::size_t i = 0; i < reading.list.size(); ++i) {
    const Keyword& keyword = reading.list[i];
    if (keyword.name != name) continue;
    try {
      keyword.assign(mrb, reading.definition, value);
    } catch (const Error& error) {
      fail(error.fault(), keyword.name, ": ", error.what());
    }
    reading.given |= std::uint64_t{1} << i;
    return 0;
  }
  fail_keyword(name, reading.list);
}

}  // namespace

void read_keywords(mrb_state* mrb, mrb_value hash, std::span<const Keyword> list,
                   void* definition) {
  Reading reading{list, definition};
  if (mrb_hash_p(hash)) {
    mrb_hash_foreach(mrb, mrb_hash_ptr(hash), &read_keyword, &reading);
  } else if (!mrb_nil_p(hash)) {
    fail_type(mrb, hash, "keywords");
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i].is_required && (reading.given >> i & 1) == 0) {
      fail(Fault::argument, "missing keyword :", list[i].name);
    }
  }
}

}  // namespace gmr::ruby
