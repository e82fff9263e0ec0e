#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/log.hpp"
#include "files/files.hpp"

namespace gmr {

// JSON values by key, kept in one file in the data root: {"version": 1, "values": {...}}. The file
// is read at first use, and changes wait in memory for `flush`. That writes only the keys that
// changed, so two copies of a game keep each other's. apps/web/page/saves.js does the same between
// tabs, and relies on each key having one line.
class JsonStore {
 public:
  static constexpr std::string_view file_name = "gmr-storage.json";
  static constexpr int version = 1;

  JsonStore(Files& files, Log& log) : files_(files), log_(log) {}
  JsonStore(const JsonStore&) = delete;
  JsonStore& operator=(const JsonStore&) = delete;
  // The last chance for a write that has failed.
  ~JsonStore() { retry(); }

  // The value's JSON, or null.
  const std::string* find(std::string_view key);
  std::vector<std::string> keys();
  void set(std::string_view key, std::string json);
  bool remove(std::string_view key);
  void clear();

  // Writes the file if it is out of date.
  void flush();
  // The same after a change. A write that has failed is tried again each second, without an error.
  void flush_changes();

 private:
  using Values = std::map<std::string, std::string, std::less<>>;

  Values& values();
  // Nothing, if the file is missing or damaged.
  std::optional<Values> read();
  Values parse() const;
  Values merged();
  void retry();
  void set_aside(std::string_view reason);
  void changed(std::string_view key);

  Files& files_;
  Log& log_;
  Values values_;
  std::size_t size_ = 0;  // of the entries in the file
  bool loaded_ = false;
  // Since the last write.
  std::set<std::string, std::less<>> changed_keys_;
  bool cleared_ = false;
  double retry_at_ = 0;
  bool untried_ = false;
};

}  // namespace gmr
