#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/log.hpp"
#include "files/files.hpp"

namespace gmr {

// JSON values by key, kept in one file in the data root: {"version": 1, "values": {...}}. The file
// is read at first use, and changes wait in memory for `flush`.
class JsonStore {
 public:
  static constexpr std::string_view file_name = "gmr-storage.json";
  static constexpr int version = 1;

  JsonStore(Files& files, Log& log) : files_(files), log_(log) {}

  // The value's JSON, or null.
  const std::string* find(std::string_view key);
  std::vector<std::string> keys();
  void set(std::string_view key, std::string json);
  bool remove(std::string_view key);
  void clear();

  // Writes the file if it is out of date.
  void flush();
  // The same, but a write that failed is not tried again until there is another change.
  void flush_changes();

 private:
  using Values = std::map<std::string, std::string, std::less<>>;

  Values& values();
  void read();
  void set_aside(std::string_view reason);
  void changed() { unsaved_ = untried_ = true; }

  Files& files_;
  Log& log_;
  Values values_;
  std::size_t size_ = 0;  // of the entries in the file
  bool loaded_ = false;
  bool unsaved_ = false;
  bool untried_ = false;
};

}  // namespace gmr
