#pragma once

#include "engine/surroundings.hpp"
#include "files/files.hpp"

namespace gmr {

// A game's files, with every look at them a reading, and every change subject to the sandbox.
class RecordedFiles final : public Files {
 public:
  RecordedFiles(std::string assets_folder, std::string data_folder, Surroundings& surroundings)
      : Files(std::move(assets_folder), std::move(data_folder)),
        readings_(surroundings.readings),
        sandbox_(surroundings.saves) {}

  std::string read(Root root, std::string_view path) const override;
  bool exists(Root root, std::string_view path) const override;
  std::vector<std::string> list(Root root, std::string_view path) const override;
  void write(Root root, std::string_view path, std::string_view bytes) override;
  bool remove(Root root, std::string_view path) override;
  void rename(Root root, std::string_view from, std::string_view to) override;
  bool is_sandboxed() const override { return sandbox_.on; }

 private:
  using Copy = std::shared_ptr<const std::string>;

  // Null if the disk is to be asked.
  const Copy* copy_of(Root root, const std::string& path) const;
  // Does `real` to the disk, unless the sandbox is on. It may fail, so it is a reading.
  void change(std::string_view verb, const std::string& path, FunctionRef<void()> real);
  // Null `bytes` are for a file that has gone.
  void note_contents(const std::string& path, const std::string_view* bytes);

  Readings& readings_;
  SaveSandbox& sandbox_;
};

// A list of names as one answer, and the reverse.
std::string joined_names(const std::vector<std::string>& names);
std::vector<std::string> split_names(std::string_view answer);

}  // namespace gmr
