#include "devtools/hot_reload.hpp"

#include <algorithm>

#include "devtools/file_watcher.hpp"

namespace gmr {

namespace {

bool is_restart(const InputEvent& event) {
  return event.kind == InputEvent::Kind::key_down && event.key == Key::f5;
}

// It only queues the blocks of File.watch, and so runs none of the game's code.
void notify_watches(ruby::Vm& vm, const char* root, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    vm.protect([&] { ruby::call(vm, vm.module("Internal::Watch"), "file_changed", root, path); });
  }
}

class ChangedFiles {
 public:
  explicit ChangedFiles(const Project& project)
      : scripts_(project.root + "/" + project.scripts_prefix, ".rb"),
        assets_(project.assets_folder, ""),
        data_(project.data_folder, "") {}

  void apply_to(Session& session) {
    Engine& engine = session.engine();
    const std::vector<std::string> assets = assets_.take_changes();
    for (const std::string& path : assets) engine.asset_changed(path);
    notify_watches(engine.vm(), "assets", assets);
    notify_watches(engine.vm(), "data", data_.take_changes());

    std::vector<std::string> scripts = scripts_.take_changes();
    const Project& project = engine.def().project;
    if (!project.only_script.empty() && !engine.last_error()) {
      const auto& ours = engine.vm().service<ScriptLoader>().evaluated();
      std::erase_if(scripts,
                    [&](auto& path) { return !ours.contains(project.scripts_prefix + path); });
    }
    // The asset that a paused game was missing may have come.
    const bool may_go_on = engine.error() && engine.error()->class_name == "IOError";
    if (scripts.empty() && (assets.empty() || !may_go_on)) return;
    engine.has_started() ? engine.reload() : session.start_engine();
  }

 private:
  FileWatcher scripts_;
  FileWatcher assets_;
  FileWatcher data_;
};

}  // namespace

void add_hot_reload(SessionDef& def) {
  const auto files =
      def.engine.reloadable ? std::make_shared<ChangedFiles>(def.engine.project) : nullptr;
  def.before_frame = [files](Session& session, std::span<const InputEvent> events) {
    if (files != nullptr) files->apply_to(session);
    if (std::any_of(events.begin(), events.end(), is_restart)) session.start_engine();
  };
}

}  // namespace gmr
