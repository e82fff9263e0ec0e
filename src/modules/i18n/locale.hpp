#pragma once

namespace gmr {

// What other modules need to know of I18n.locale. It is a service.
class Locale {
 public:
  bool right_to_left() const { return right_to_left_; }
  void set_right_to_left(bool on) { right_to_left_ = on; }

 private:
  bool right_to_left_ = false;
};

}  // namespace gmr
