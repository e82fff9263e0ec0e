#include "devtools/hot_reload.hpp"

#include "devtools/file_watcher.hpp"

namespace gmr {

namespace {

class ChangedFiles {
 public:
  explicit ChangedFiles(const Project& project)
      : scripts_(project.root + "/" + project.scripts_prefix, ".rb"),
        assets_(project.assets_folder, ""),
        data_(project.data_folder, "") {}

  void note_in(FrameRecord& record, Engine& engine) {
    const std::vector<std::string> assets = assets_.take_changes();
    for (const std::string& path : assets) record.changes.push_back({true, path});
    for (const std::string& path : data_.take_changes()) record.changes.push_back({false, path});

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
    (engine.has_started() ? record.reloads : record.restarts) = true;
  }

 private:
  FileWatcher scripts_;
  FileWatcher assets_;
  FileWatcher data_;
};

}  // namespace

void add_hot_reload(SessionDef& def) {
  def.restarts_on_f5 = true;
  if (!def.engine.reloadable) return;
  def.find_edits = [files = std::make_shared<ChangedFiles>(def.engine.project)](
                       Engine& engine, FrameRecord& record) { files->note_in(record, engine); };
}

}  // namespace gmr
