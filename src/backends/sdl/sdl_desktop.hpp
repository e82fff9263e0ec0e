#pragma once

#include "modules/input/desktop.hpp"

namespace gmr {

// Use it only while there is a Window.
class SdlDesktop final : public SystemDesktop {
 public:
  SdlDesktop();

  std::string clipboard() override;
  void set_clipboard(const std::string& text) override;
  std::string locale() override;
  std::string key_label(Key key) override;
  std::string open_url(const std::string& url) override;
};

}  // namespace gmr
