#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "modules/animation/clip.hpp"

namespace gmr {

// The named clips of one sprite, and the rules for going from one to another.
// A method that takes a name throws for an unknown one, unless it says otherwise.
class Animator final : public Managed {
 public:
  Animator(ClipWorld& world, std::shared_ptr<ClipTarget> target)
      : world_(world), target_(std::move(target)) {}
  ~Animator() override;

  // A name that is in use keeps its clip, with its callbacks, and that takes the new frames.
  // Without `fps`, the frames of a sheet last as long as it says.
  void add(std::string_view name, std::span<const int> frames, std::optional<double> fps,
           bool loop);
  // The same by the names of a sheet's frames, which it follows when the sheet is packed anew.
  void add(std::string_view name, std::vector<std::string> frames, std::optional<double> fps,
           bool loop);
  // Makes a clip of each tag. Clips of an earlier sheet go on with their new frames.
  void set_sheet(std::shared_ptr<const Sheet> sheet, Texture& texture);
  const Sheet* sheet() const { return target_->sheet.get(); }

  // Stops the sprite's clip, and holds one frame. Throws if there is no such frame.
  void show(int frame);
  void show(std::string_view frame);
  // The slice in the frame that is shown, or null if it is hidden there.
  const SheetSlice::Key* slice(std::string_view name) const;

  enum class Transition : std::uint8_t { immediate, finish_current };
  // Does nothing if that clip plays already, or the rules forbid it.
  void play(std::string_view name, Transition transition);
  void stop();
  bool playing() const { return current_ != nullptr && current_->live(); }
  void persist();

  // False for an unknown name.
  bool can_play(std::string_view name) const;
  void allow_transition(std::string_view from, std::string_view to);
  void allow_from_any(std::string_view to);

  Sprite& sprite() const { return target_->sprite(); }
  // The clip that plays, or that last played to its end.
  std::optional<std::string_view> current() const;
  std::vector<std::string_view> names() const;
  Clip& clip(std::string_view name) const { return *entries_[index_of(name)].clip; }
  // Null for an unknown name.
  Clip* find(std::string_view name) const;

  void trace(Tracer& tracer) const override;

 private:
  friend class Clip;

  struct Entry {
    std::string name;
    Ref<Clip> clip;
    std::vector<std::string> allowed_from;
    bool allowed_from_any = false;
    bool from_tag = false;
    bool listed = true;
    // What `add` was given, if it was given names.
    std::vector<std::string> frame_names;
    std::optional<double> fps;
  };
  const Sheet& loaded_sheet() const;
  FrameSequence sequence_of(std::span<const int> frames, std::optional<double> fps) const;
  void follow_names(Entry& entry);
  std::optional<std::size_t> search(std::string_view name) const;
  std::size_t index_of(std::string_view name) const;
  Entry& define(std::string_view name, FrameSequence sequence);
  bool allows(const Entry& to) const;

  ClipWorld& world_;
  std::shared_ptr<ClipTarget> target_;
  std::vector<Entry> entries_;
  Ref<Clip> current_;
  Ref<Clip> queued_;        // only beside a current clip, and never that one
  std::string held_frame_;  // the name that `show` was given
  bool restricted_ = false;
};

}  // namespace gmr
