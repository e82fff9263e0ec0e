#include "devtools/testing/test_driver.hpp"

#include <utility>

#include "modules/input/script_line.hpp"
#include "script/binder.hpp"
#include "script/values.hpp"

namespace gmr {
namespace {

// Drivers round blending and filtering differently.
constexpr int channel_tolerance = 4;

struct Difference {
  std::size_t pixels = 0;
  Image picture;  // the differing pixels in magenta, over a dimmed copy
};

Difference difference(const Image& expected, const Image& actual) {
  Difference result{0, expected};
  for (std::size_t i = 0; i < expected.pixels.size(); i += 4) {
    bool differs = false;
    for (std::size_t c = i; c < i + 3; ++c) {
      differs |= std::abs(expected.pixels[c] - actual.pixels[c]) > channel_tolerance;
      result.picture.pixels[c] /= 4;
    }
    if (!differs) continue;
    ++result.pixels;
    result.picture.pixels[i] = result.picture.pixels[i + 2] = 255;
    result.picture.pixels[i + 1] = 0;
  }
  return result;
}

struct ClearsFlag {
  explicit ClearsFlag(bool& flag) : flag(flag) {}
  ClearsFlag(const ClearsFlag&) = delete;
  ClearsFlag& operator=(const ClearsFlag&) = delete;
  ~ClearsFlag() { flag = false; }
  bool& flag;
};

}  // namespace

void TestDriver::bind(ruby::Vm& vm) {
  vm.provide(*this);
  ruby::Module(vm, "Internal::TestDriver")
      .function<&TestDriver::send>("queue")
      .function<&TestDriver::step>("step")
      .function<&TestDriver::rewind>("rewind")
      .function<&TestDriver::setup_ended>("setup_ended")
      .function<&TestDriver::frames>("frames")
      .function<&TestDriver::pixel>("pixel")
      .function<&TestDriver::compare>("compare")
      .function<&TestDriver::begin_capture>("begin_capture")
      .function<&TestDriver::end_capture>("end_capture");
}

void TestDriver::send(std::string_view line) { queued_.push_back(parse_input_event(line)); }

void TestDriver::step(Engine& engine, double seconds) {
  if (stepping_) fail(Fault::state, "step cannot be called from inside a frame");
  not_negative(seconds, "dt");
  stepping_ = true;
  const ClearsFlag done(stepping_);
  last_frame_.reset();
  const FrameRecord record{.dt = seconds, .events = std::exchange(queued_, {})};
  history != nullptr ? history->play(record) : play_test_frame(engine, record);
  has_stepped_ = true;
}

void TestDriver::rewind(mrb_value test, std::int64_t frames) {
  if (stepping_) fail(Fault::state, "rewind cannot be called from inside a frame");
  if (history == nullptr) {
    fail(
        Fault::state,
        "rewind: frames are kept only if the test's file or a helper in test/ has the word rewind");
  }
  history->rewind(test, frames);
  if (frames == 0) return;
  queued_.clear();
  last_frame_.reset();
  has_stepped_ = history->frames() > 0;
}

const Image& TestDriver::last_frame(Renderer& renderer) {
  if (!has_stepped_) fail(Fault::state, "no frame has been drawn yet; call step first");
  if (!last_frame_) last_frame_ = renderer.read_window();
  return *last_frame_;
}

Color TestDriver::pixel(Renderer& renderer, int x, int y) {
  const Image& image = last_frame(renderer);
  if (x < 0 || y < 0 || x >= image.width || y >= image.height) {
    fail(Fault::argument, x, ", ", y, " is outside the ", image.width, "x", image.height,
         " window");
  }
  const std::uint8_t* p = &image.pixels[(static_cast<std::size_t>(y) * image.width + x) * 4];
  return {p[0], p[1], p[2], p[3]};
}

std::optional<std::string> TestDriver::compare(Renderer& renderer, std::string_view name,
                                               double share) {
  const Image& actual = last_frame(renderer);
  if (name.ends_with(".png")) name.remove_suffix(4);
  const std::string stem = "test/screenshots/" + Files::normalize(name);
  Files project("", root_);
  const auto save = [&](const char* ending, const Image& image) {
    project.write(Root::data, stem + ending, encode_png(image));
  };
  project.remove(Root::data, stem + ".actual.png");
  project.remove(Root::data, stem + ".diff.png");
  if (update_) {
    save(".png", actual);
    return std::nullopt;
  }

  std::string fault = "does not exist";
  if (project.exists(Root::data, stem + ".png")) {
    const Image expected = decode_image(project.read(Root::data, stem + ".png"), stem + ".png");
    fault = text("is ", expected.width, "x", expected.height, ", and the frame is not");
    if (expected.width == actual.width && expected.height == actual.height) {
      const Difference found = difference(expected, actual);
      if (static_cast<double>(found.pixels) <= share * actual.width * actual.height) {
        return std::nullopt;
      }
      save(".diff.png", found.picture);
      fault = text("differs in ", found.pixels, " pixels, which ", stem, ".diff.png shows");
    }
  }
  save(".actual.png", actual);
  return text(stem, ".png ", fault, ". If ", stem,
              ".actual.png is right, run `gmr test --update`.");
}

void TestDriver::begin_capture(Log& log) { log.capture = &captured_; }

std::string TestDriver::end_capture(Log& log) {
  log.capture = nullptr;
  return std::exchange(captured_, {});
}

}  // namespace gmr
