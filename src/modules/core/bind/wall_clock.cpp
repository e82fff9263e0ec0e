// The time of day, as readings, so that Time.now is the same in a replay.

#include <chrono>
#include <cstdlib>
#include <ctime>

#include "base/readings.hpp"
#include "modules/core/bind/core.hpp"
#include "script/binder.hpp"

namespace gmr::bindings {
namespace {

std::int64_t read_number(Readings& readings, std::string_view subject, std::int64_t real) {
  return std::strtoll(readings.read(subject, [&] { return text(real); }).c_str(), nullptr, 10);
}

std::int64_t microseconds_now(Readings& readings) {
  const auto since = std::chrono::system_clock::now().time_since_epoch();
  return read_number(readings, "clock",
                     std::chrono::duration_cast<std::chrono::microseconds>(since).count());
}

// Moves the whole program to the time zone of the recording, and says whether it had to.
bool follow_zone(Readings& readings, std::int64_t utc_offset) {
  constexpr std::int64_t day = std::int64_t{24} * 60 * 60;
  const std::int64_t recorded = read_number(readings, "zone", utc_offset);
  if (recorded == utc_offset || recorded <= -day || recorded >= day) return false;
  const std::int64_t seconds = std::abs(recorded);
  // This variable counts hours to the west.
  const std::string zone =
      text("LOC", recorded > 0 ? "-" : "+", seconds / 3600, ":", seconds / 60 % 60);
#ifdef _WIN32
  _putenv_s("TZ", zone.c_str());
  _tzset();
#else
  setenv("TZ", zone.c_str(), 1);
  tzset();
#endif
  return true;
}

}  // namespace

void bind_wall_clock(ruby::Vm& vm) {
  ruby::Module(vm, "Internal")
      .function<&microseconds_now>("microseconds_now")
      .function<&follow_zone>("follow_zone");
}

}  // namespace gmr::bindings
