#include "files/files.hpp"

#include "files/file_text.hpp"
#include "modules/storage/bind/json.hpp"
#include "modules/storage/bind/roots.hpp"
#include "modules/storage/json_store.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"

namespace gmr::ruby {

struct FileOptions {
  Root root = Root::data;
  bool pretty = false;
  bool symbolize_names = false;
};
struct ReadJsonOptions : FileOptions {};
struct WriteJsonOptions : FileOptions {};

template <>
struct Keywords<FileOptions> {
  static constexpr std::array list{keyword<&FileOptions::root>("root")};
};

template <>
struct Keywords<ReadJsonOptions> {
  static constexpr std::array list{keyword<&FileOptions::root>("root"),
                                   keyword<&FileOptions::symbolize_names>("symbolize_names")};
};

template <>
struct Keywords<WriteJsonOptions> {
  static constexpr std::array list{keyword<&FileOptions::root>("root"),
                                   keyword<&FileOptions::pretty>("pretty")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

std::string read_bytes(Files& files, std::string_view path, FileOptions options) {
  return files.read(options.root, path);
}

std::string read_text(Files& files, std::string_view path, FileOptions options) {
  return std::string(text_of_file(files.read(options.root, path), path));
}

mrb_value read_json(Vm& vm, Files& files, const std::string& path, ReadJsonOptions options) {
  return parse_json(vm, files.read(options.root, path), path, {options.symbolize_names});
}

void write_bytes(Files& files, std::string_view path, std::string_view bytes, FileOptions options) {
  files.write(options.root, path, bytes);
}

void write_json(Vm& vm, Files& files, const std::string& path, mrb_value data,
                WriteJsonOptions options) {
  files.write(options.root, path,
              generate_json(vm, data, options.pretty) + (options.pretty ? "\n" : ""));
}

bool exists(Files& files, std::string_view path, FileOptions options) {
  return files.exists(options.root, path);
}

std::vector<std::string> list(Files& files, std::optional<std::string_view> folder,
                              FileOptions options) {
  return files.list(options.root, folder.value_or(""));
}

bool delete_file(Files& files, std::string_view path, FileOptions options) {
  return files.remove(options.root, path);
}

// `rest` is the default, which may be nil.
mrb_value get(Vm& vm, JsonStore& store, mrb_value key, Rest rest) {
  if (rest.size() > 1) {
    fail(Fault::argument, "wrong number of arguments (given ", rest.size() + 1, ", expected 1..2)");
  }
  if (const std::string* json = store.find(name_from(vm.mrb(), key))) return parse_json(vm, *json);
  return rest.empty() ? mrb_fixnum_value(0) : rest[0];
}

void set(Vm& vm, JsonStore& store, mrb_value key, mrb_value value) {
  const std::string name(name_from(vm.mrb(), key));
  store.set(name, generate_json(vm, value));
}

bool has_key(Vm& vm, JsonStore& store, mrb_value key) {
  return store.find(name_from(vm.mrb(), key)) != nullptr;
}

bool delete_key(Vm& vm, JsonStore& store, mrb_value key) {
  return store.remove(name_from(vm.mrb(), key));
}

class Storage final : public Subsystem {
 public:
  explicit Storage(Vm& vm) : store_(vm.service<Files>(), vm.service<Log>()) {
    vm.provide(store_);
    vm.service<Phases>().join("end of frame", [this](double /*dt*/) { store_.flush_changes(); });
  }

  void quit() override { store_.flush(); }

 private:
  JsonStore store_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_storage(Vm& vm) {
  bind_json(vm);

  Module(vm, "File")
      .function<&read_text>("read_text")
      .function<&read_bytes>("read_bytes")
      .function<&read_json>("read_json")
      .function<&write_bytes>("write_text")
      .function<&write_bytes>("write_bytes")
      .function<&write_json>("write_json")
      .function<&exists>("exists?")
      .function<&exists>("exist?")
      .function<&list>("list_files")
      .function<&Files::normalize>("__normalize")
      .function<&delete_file>("delete");

  Module(vm, "Storage")
      .function<&get>("get")
      .function<&get>("[]")
      .function<&set>("set")
      .function<&set>("[]=")
      .function<&has_key>("has_key?")
      .function<&delete_key>("delete")
      .function<&JsonStore::keys>("keys")
      .function<&JsonStore::clear>("clear")
      .function<&JsonStore::flush>("flush");

  return std::make_unique<Storage>(vm);
}

}  // namespace gmr::bindings
