#include "modules/storage/json_store.hpp"

#include <filesystem>

#include "base/real_time.hpp"
#include "files/disk.hpp"
#include "files/fs_path.hpp"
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
  changed(key);
}

bool JsonStore::remove(std::string_view key) {
  const auto entry = values().find(key);
  if (entry == values_.end()) return false;
  size_ -= entry_size(key, entry->second);
  changed(key);
  values_.erase(entry);
  return true;
}

void JsonStore::clear() {
  if (values().empty()) return;
  values_.clear();
  size_ = 0;
  cleared_ = untried_ = true;
}

void JsonStore::changed(std::string_view key) {
  changed_keys_.emplace(key);
  untried_ = true;
}

// The file as it is now, with this copy's changes.
JsonStore::Values JsonStore::merged() {
  std::optional<Values> stored = cleared_ ? std::nullopt : read();
  if (!stored) return values_;
  for (const std::string& key : changed_keys_) {
    const auto ours = values_.find(key);
    if (ours == values_.end()) {
      stored->erase(key);
    } else {
      stored->insert_or_assign(key, ours->second);
    }
  }
  return std::move(*stored);
}

void JsonStore::flush() {
  if (changed_keys_.empty() && !cleared_) return;
  untried_ = false;
  retry_at_ = real_time() + 1;
  std::optional<FolderLock> lock;
  if (!files_.is_sandboxed()) {
    std::error_code reported_by_write;
    std::filesystem::create_directories(to_path(files_.folder(Root::data)), reported_by_write);
    lock.emplace(files_.folder(Root::data));
  }
  JsonWriter writer(true);
  writer.begin_object();
  writer.key("version");
  writer.integer(version);
  writer.key("values");
  writer.begin_object();
  for (const auto& [key, json] : merged()) {
    writer.key(key);
    writer.raw(json);
  }
  writer.end_object();
  writer.end_object();
  files_.write(Root::data, file_name, writer.finish() + "\n");
  changed_keys_.clear();
  cleared_ = false;
}

void JsonStore::flush_changes() {
  if (untried_) {
    flush();
  } else if ((cleared_ || !changed_keys_.empty()) && real_time() >= retry_at_) {
    retry();
  }
}

void JsonStore::retry() {
  try {
    flush();
  } catch (const std::exception&) {
    // The first failure was reported, and the changes still wait.
  }
}

JsonStore::Values& JsonStore::values() {
  if (loaded_) return values_;
  values_ = read().value_or(Values{});
  for (const auto& [key, json] : values_) size_ += entry_size(key, json);
  loaded_ = true;
  return values_;
}

// Only a JsonError means damage. After any other error the file stays, and the store stays shut.
std::optional<JsonStore::Values> JsonStore::read() {
  try {
    if (files_.exists(Root::data, file_name)) return parse();
  } catch (const JsonError& error) {
    set_aside(error.what());
  }
  return std::nullopt;
}

JsonStore::Values JsonStore::parse() const {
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
  Values values;
  stored.each_member([&](std::string_view key, JsonValue value) {
    values.insert_or_assign(std::string(key), value.to_json());
  });
  return values;
}

void JsonStore::set_aside(std::string_view reason) {
  const auto name_for = [](int number) { return text("gmr-storage.damaged-", number, ".json"); };
  int number = 1;
  while (files_.exists(Root::data, name_for(number))) ++number;
  files_.rename(Root::data, file_name, name_for(number));
  log_.warn_once(text(loaded_ ? "Storage writes a new file, because the old one is damaged: "
                              : "Storage starts empty, because its file is damaged: ",
                      reason, ". The file is kept as \"", name_for(number), "\"."));
}

}  // namespace gmr
