#include "modules/animation/animator.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {

Animator::~Animator() {
  if (sheet() != nullptr) world_.sheet_animators.erase(this);
}

void Animator::add(std::string_view name, std::span<const int> frames, std::optional<double> fps,
                   bool loop) {
  Entry& entry = define(name, sequence_of(frames, fps));
  entry.from_tag = false;
  entry.listed = true;
  entry.frame_names.clear();
  entry.clip->fps_.reset();
  entry.clip->set_loops(loop);
}

void Animator::add(std::string_view name, std::vector<std::string> frames,
                   std::optional<double> fps, bool loop) {
  std::vector<int> numbers;
  for (const std::string& frame : frames) numbers.push_back(loaded_sheet().frame_named(frame));
  add(name, numbers, fps, loop);
  Entry& entry = entries_[index_of(name)];
  entry.frame_names = std::move(frames);
  entry.fps = fps;
}

void Animator::set_sheet(std::shared_ptr<const Sheet> sheet, Texture& texture) {
  world_.sheet_animators.insert(this);
  // The game may have given the sprite another skin.
  const Sheet* before = target_->sheet.get();
  if (before == nullptr || before->image != sheet->image || before->repacked != sheet->repacked)
    sprite().set_texture(texture);
  target_->sheet = std::move(sheet);
  const auto& tags = target_->sheet->tags;
  std::erase_if(entries_, [&](const Entry& entry) {
    const auto has_its_name = [&](const SheetTag& tag) { return tag.name == entry.name; };
    if (!entry.from_tag || std::any_of(tags.begin(), tags.end(), has_its_name)) return false;
    entry.clip->stop();
    if (queued_ == entry.clip) queued_ = nullptr;
    entry.clip->animator_ = nullptr;
    return true;
  });
  for (const SheetTag& tag : tags) {
    const auto index = search(tag.name);
    if (index && !entries_[*index].from_tag) continue;
    Entry& entry = define(tag.name, FrameSequence::of_tag(tag, *target_->sheet));
    entry.from_tag = true;
    entry.listed = tag.listed;
  }
  for (Entry& entry : entries_) follow_names(entry);
  if (current_ == nullptr) {
    const int frame = target_->sheet->find_frame(held_frame_).value_or(target_->shown());
    target_->show(frame < std::ssize(target_->sheet->frames) ? frame : 0);
    return;
  }
  current_->show();
  current_->update_hold();
}

void Animator::show(int frame) {
  sequence_of(std::span(&frame, 1), {});  // checks it
  stop();
  if (auto* other = dynamic_cast<Clip*>(sprite().clip.get())) other->stop();
  held_frame_.clear();
  if (!target_->show(frame))
    world_.log.warn_once(text("animation frame ", frame, " is outside its sheet"));
}

void Animator::show(std::string_view frame) {
  show(loaded_sheet().frame_named(frame));
  held_frame_ = frame;
}

const SheetSlice::Key* Animator::slice(std::string_view name) const {
  return loaded_sheet().slice_at(name, target_->shown());
}

void Animator::play(std::string_view name, Transition transition) {
  const Entry& entry = entries_[index_of(name)];
  if (!allows(entry)) return;
  held_frame_.clear();
  if (entry.clip != current_ && transition == Transition::finish_current && playing()) {
    queued_ = entry.clip;
    current_->update_hold();
  } else {
    entry.clip->play();
  }
}

void Animator::stop() {
  if (current_ != nullptr) current_->stop();
}

void Animator::persist() {
  target_->persist();
  if (current_ != nullptr) current_->persist();
}

bool Animator::can_play(std::string_view name) const {
  const auto index = search(name);
  return index && allows(entries_[*index]);
}

void Animator::allow_transition(std::string_view from, std::string_view to) {
  const std::string& source = entries_[index_of(from)].name;
  auto& sources = entries_[index_of(to)].allowed_from;
  if (std::count(sources.begin(), sources.end(), source) == 0) sources.push_back(source);
  restricted_ = true;
}

void Animator::allow_from_any(std::string_view to) {
  entries_[index_of(to)].allowed_from_any = true;
}

std::optional<std::string_view> Animator::current() const {
  for (const Entry& entry : entries_) {
    if (entry.clip == current_) return entry.name;
  }
  return std::nullopt;
}

std::vector<std::string_view> Animator::names() const {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_) {
    if (entry.listed) names.emplace_back(entry.name);
  }
  return names;
}

Clip* Animator::find(std::string_view name) const {
  const auto index = search(name);
  return index ? entries_[*index].clip.get() : nullptr;
}

void Animator::trace(Tracer& tracer) const {
  target_->trace(tracer);
  for (const Entry& entry : entries_) tracer.mark(entry.clip);
}

const Sheet& Animator::loaded_sheet() const {
  if (sheet() == nullptr)
    fail(Fault::argument, "only an animator from Animator.load has named frames and slices");
  return *sheet();
}

FrameSequence Animator::sequence_of(std::span<const int> frames, std::optional<double> fps) const {
  FrameSequence sequence =
      sheet() != nullptr ? FrameSequence::timed(frames, *sheet()) : FrameSequence::even(frames);
  if (fps) {
    sequence.fps = not_negative(*fps, "fps");
    for (FrameSequence::Step& step : sequence.cycle) step.ticks = 1;
  }
  return sequence;
}

// Frames that are gone are left out, and the clip shows the first of the sheet if all are.
void Animator::follow_names(Entry& entry) {
  if (entry.frame_names.empty()) return;
  std::vector<int> frames;
  for (const std::string& name : entry.frame_names) {
    if (const std::optional<int> frame = sheet()->find_frame(name)) {
      frames.push_back(*frame);
    } else {
      world_.log.warn_once(text("the clip :", entry.name, " has lost its frame \"", name, "\""));
    }
  }
  if (frames.empty()) frames.push_back(0);
  entry.clip->set_sequence(sequence_of(frames, entry.fps));
}

std::optional<std::size_t> Animator::search(std::string_view name) const {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].name == name) return i;
  }
  return std::nullopt;
}

std::size_t Animator::index_of(std::string_view name) const {
  const auto index = search(name);
  if (!index) fail_unknown("clip", name, names());
  return *index;
}

Animator::Entry& Animator::define(std::string_view name, FrameSequence sequence) {
  if (const auto index = search(name)) {
    entries_[*index].clip->set_sequence(std::move(sequence));
    return entries_[*index];
  }
  Entry entry;
  entry.name = name;
  entry.clip = &world_.make_clip(target_, std::move(sequence));
  entry.clip->animator_ = this;
  return entries_.emplace_back(std::move(entry));
}

bool Animator::allows(const Entry& to) const {
  if (!restricted_ || to.allowed_from_any || current_ == nullptr || current_ == to.clip)
    return true;
  return std::count(to.allowed_from.begin(), to.allowed_from.end(), *current()) > 0;
}

}  // namespace gmr
