#include "modules/animation/animator.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {

Animator::~Animator() {
  if (sheet() != nullptr) world_.sheet_animators.erase(this);
}

void Animator::add(std::string_view name, std::span<const int> frames, std::optional<double> fps,
                   bool loop) {
  FrameSequence sequence =
      sheet() != nullptr ? FrameSequence::timed(frames, *sheet()) : FrameSequence::even(frames);
  if (fps) {
    sequence.fps = not_negative(*fps, "fps");
    for (FrameSequence::Step& step : sequence.cycle) step.ticks = 1;
  }
  Entry& entry = define(name, std::move(sequence));
  entry.from_tag = false;
  entry.clip->fps_.reset();
  entry.clip->set_loops(loop);
}

void Animator::set_sheet(std::shared_ptr<const Sheet> sheet, Texture& texture) {
  world_.sheet_animators.insert(this);
  // The game may have given the sprite another skin.
  if (!target_->sheet || target_->sheet->image != sheet->image) sprite().set_texture(texture);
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
    define(tag.name, FrameSequence::of_tag(tag, *target_->sheet)).from_tag = true;
  }
  if (current_ == nullptr) return static_cast<void>(target_->show(0));
  current_->show();
  current_->update_hold();
}

void Animator::play(std::string_view name, Transition transition) {
  const Entry& entry = entries_[index_of(name)];
  if (!allows(entry)) return;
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
  for (const Entry& entry : entries_) names.emplace_back(entry.name);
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
