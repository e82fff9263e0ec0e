#include "files/json_document.hpp"

#include <yyjson.h>

#include <algorithm>
#include <cfloat>
#include <cstdlib>
#include <span>

#include "base/utf8.hpp"
#include "files/file_text.hpp"

namespace gmr {
namespace {

std::string position_in(std::string_view json, std::size_t offset) {
  const std::string_view before = json.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_letter = [](char byte) { return !is_continuation_byte(byte); };
  return text("line ", std::count(before.begin(), before.end(), '\n') + 1, ", column ",
              std::count_if(line.begin(), line.end(), starts_letter) + 1);
}

// yyjson keeps the text of any number that it cannot hold, such as 1e999, not only of whole ones.
bool has_infinite_real(yyjson_doc* document) {
  const std::span values(yyjson_doc_get_root(document), yyjson_doc_get_val_count(document));
  return std::any_of(values.begin(), values.end(), [](yyjson_val& value) {
    return yyjson_is_raw(&value) &&
           std::string_view(yyjson_get_raw(&value), yyjson_get_len(&value)).find_first_of(".eE") !=
               std::string_view::npos;
  });
}

}  // namespace

JsonValue::Kind JsonValue::kind() const {
  switch (yyjson_get_type(value_)) {
    case YYJSON_TYPE_BOOL: return Kind::boolean;
    case YYJSON_TYPE_STR: return Kind::string;
    case YYJSON_TYPE_ARR: return Kind::array;
    case YYJSON_TYPE_OBJ: return Kind::object;
    case YYJSON_TYPE_NUM: {
      if (yyjson_is_uint(value_) && yyjson_get_uint(value_) > INT64_MAX) return Kind::big_integer;
      return yyjson_is_real(value_) ? Kind::real : Kind::integer;
    }
    case YYJSON_TYPE_RAW: return Kind::big_integer;
    default: return Kind::null;
  }
}

bool JsonValue::boolean() const { return yyjson_get_bool(value_); }
std::int64_t JsonValue::integer() const { return yyjson_get_sint(value_); }

double JsonValue::real() const {
  if (!yyjson_is_raw(value_)) return yyjson_get_num(value_);
  return std::clamp(std::strtod(digits().c_str(), nullptr), -DBL_MAX, DBL_MAX);
}

std::string JsonValue::digits() const { return kind() == Kind::big_integer ? to_json() : ""; }

std::string_view JsonValue::string() const {
  if (!yyjson_is_str(value_)) return {};
  return {yyjson_get_str(value_), yyjson_get_len(value_)};
}

JsonValue JsonValue::member(std::string_view key) const {
  return JsonValue(yyjson_obj_getn(value_, key.data(), key.size()));
}

void JsonValue::each_item(const std::function<void(JsonValue)>& visit) const {
  yyjson_arr_iter items = yyjson_arr_iter_with(value_);
  while (yyjson_val* item = yyjson_arr_iter_next(&items)) visit(JsonValue(item));
}

void JsonValue::each_member(const std::function<void(std::string_view, JsonValue)>& visit) const {
  yyjson_obj_iter keys = yyjson_obj_iter_with(value_);
  while (yyjson_val* key = yyjson_obj_iter_next(&keys)) {
    visit(JsonValue(key).string(), JsonValue(yyjson_obj_iter_get_val(key)));
  }
}

std::string JsonValue::to_json() const {
  if (value_ == nullptr) return "null";
  const std::unique_ptr<char, void (*)(void*)> json(yyjson_val_write(value_, 0, nullptr),
                                                    std::free);
  if (!json) throw std::bad_alloc();
  return json.get();
}

JsonDocument::JsonDocument(std::string_view json, std::string_view file)
    : document_(nullptr, yyjson_doc_free) {
  const std::string subject = file.empty() ? "the text" : text("\"", file, "\"");
  if (json.size() > max_json_size) {
    throw JsonError(
        text(subject, " is over the size limit for JSON, ", max_json_size >> 20, " MB"));
  }
  try {
    json = text_of_file(json, file.empty() ? "JSON" : file);
  } catch (const Error& error) {
    throw JsonError(error.what());
  }
  yyjson_read_err error{};
  const auto read = [&](yyjson_read_flag flags) {
    // Without the in-place flag, yyjson only reads the text.
    document_.reset(
        yyjson_read_opts(const_cast<char*>(json.data()), json.size(), flags, nullptr, &error));
  };
  read(YYJSON_READ_BIGNUM_AS_RAW);
  if (document_ && has_infinite_real(document_.get())) read(0);  // which fails, and says where
  if (document_) return;
  if (error.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) throw std::bad_alloc();
  const std::string_view rest = json.substr(std::min(error.pos, json.size()));
  const char* cause = error.msg;
  if (json.empty()) cause = "it is empty";
  if (rest.starts_with("//") || rest.starts_with("/*")) cause = "JSON has no comments";
  throw JsonError(
      text(subject, " is not valid JSON at ", position_in(json, error.pos), ": ", cause));
}

JsonValue JsonDocument::root() const { return JsonValue(yyjson_doc_get_root(document_.get())); }

}  // namespace gmr
