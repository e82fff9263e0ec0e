#include "lifetime/running_list.hpp"

namespace gmr {

RunningListBase::~RunningListBase() {
  for (Running* thing : slots_) {
    if (thing != nullptr) thing->list_ = nullptr;
  }
}

void RunningListBase::remove(Running& thing) {
  if (thing.list_ != this) return;
  slots_[thing.slot_] = nullptr;
  thing.list_ = nullptr;
  ++holes_;
}

void RunningListBase::append(Running& thing) {
  if (thing.list_ == this) return;
  if (thing.list_ != nullptr) thing.list_->remove(thing);
  if (holes_ > size()) close_holes();
  thing.list_ = this;
  thing.slot_ = static_cast<std::uint32_t>(slots_.size());
  slots_.push_back(&thing);
}

void RunningListBase::validate() const {
  std::size_t holes = 0;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Running* thing = slots_[i];
    holes += thing == nullptr ? 1 : 0;
    GMR_CHECK(thing == nullptr || (thing->list_ == this && thing->slot_ == i && thing->live()));
  }
  GMR_CHECK(holes == holes_);
}

void RunningListBase::close_holes() {
  if (holes_ == 0 || walks_ > 0) return;
  std::erase(slots_, nullptr);
  for (std::uint32_t i = 0; i < slots_.size(); ++i) slots_[i]->slot_ = i;
  holes_ = 0;
}

}  // namespace gmr
