#include "modules/storage/json_store.hpp"

#include "files/json_document.hpp"
#include "files/json_writer.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_entries_size = max_json_size - 1024;

// With its indent and punctuation. Throws for a key that could not be written.
std::size_t entry_size(std::string_view key, std::string_view json) {
  JsonWriter writer;
  writer.string(key);
  return writer.finish().size() + json.size() + 8;
}

}  // namespace

const std::string* JsonStore::find(std::string_view key) {
  const auto entry = values().find(key);
  return entry == values_.end() ? nullptr : &entry->second;
}

std::vector<std::string> JsonStore::keys() {
  std::vector<std::string> keys;
  for (const auto& entry : values()) keys.push_back(entry.first);
  return keys;
}

void JsonStore::set(std::string_view key, std::string json) {
  const std::string* old = find(key);
  if (old != nullptr && *old == json) return;
  const std::size_t size = size_ + entry_size(key, json) - (old ? entry_size(key, *old) : 0);
  if (size > max_entries_size) {
    fail(Fault::argument, "Storage would be over its size limit of ", max_json_size >> 20, " MB");
  }
  values_.insert_or_assign(std::string(key), std::move(json));
  size_ = size;
  changed();
}

bool JsonStore::remove(std::string_view key) {
  const auto entry = values().find(key);
  if (entry == values_.end()) return false;
  size_ -= entry_size(key, entry->second);
  values_.erase(entry);
  changed();
  return true;
}

void JsonStore::clear() {
  if (values().empty()) return;
  values_.clear();
  size_ = 0;
  changed();
}

void JsonStore::flush() {
  if (!unsaved_) return;
  untried_ = false;
  JsonWriter writer(true);
  writer.begin_object();
  writer.key("version");
  writer.integer(version);
  writer.key("values");
  writer.begin_object();
  for (const auto& [key, json] : values_) {
    writer.key(key);
    writer.raw(json);
  }
  writer.end_object();
  writer.end_object();
  files_.write(Root::data, file_name, writer.finish() + "\n");
  unsaved_ = false;
}

void JsonStore::flush_changes() {
  if (untried_) flush();
}

JsonStore::Values& JsonStore::values() {
  if (loaded_) return values_;
  try {
    if (files_.exists(Root::data, file_name)) read();
  } catch (const JsonError& error) {
    set_aside(error.what());
  }
  loaded_ = true;
  return values_;
}

// Only a JsonError means damage. After any other error the file stays, and the store stays shut.
void JsonStore::read() {
  const JsonDocument document(files_.read(Root::data, file_name), file_name);
  const double found = document.root().member("version").real();
  if (found > version) {
    fail(Fault::file, "\"", file_name, "\" has format version ", found,
         ", which needs a newer gmr; this one reads version ", version);
  }
  const JsonValue stored = document.root().member("values");
  if (found < 1 || stored.kind() != JsonValue::Kind::object) {
    throw JsonError(text("\"", file_name, "\" has no \"version\" and \"values\""));
  }
  stored.each_member([&](std::string_view key, JsonValue value) {
    values_.insert_or_assign(std::string(key), value.to_json());
  });
  size_ = 0;
  for (const auto& [key, json] : values_) size_ += entry_size(key, json);
}

void JsonStore::set_aside(std::string_view reason) {
  const auto name_for = [](int number) { return text("gmr-storage.damaged-", number, ".json"); };
  int number = 1;
  while (files_.exists(Root::data, name_for(number))) ++number;
  files_.rename(Root::data, file_name, name_for(number));
  log_.warn_once(text("Storage starts empty, because its file is damaged: ", reason,
                      ". The file is kept as \"", name_for(number), "\"."));
}

}  // namespace gmr
