#include "modules/audio/playable.hpp"

#include "base/error.hpp"
#include "modules/audio/director.hpp"

namespace gmr::audio {

Sound::Sound(Director& director, Bus& bus, const Files& files, const std::string& path)
    : Playable(director, bus, {.samples = std::make_shared<Samples>(files, path)}, path) {}

Sound::Sound(Director& director, Bus& bus, Samples samples)
    : Playable(director, bus, {.samples = std::make_shared<Samples>(std::move(samples))}, {}) {}

void Sound::play(const Variation& variation) {
  director_.add(std::make_unique<Voice>(director_, *this, variation));
}

void Sound::stop(double fade) {
  not_negative(fade, "fade");
  for (Voice* voice : director_.voices_of(*this)) voice->stop(fade);
}

void Sound::pause() {
  for (Voice* voice : director_.voices_of(*this)) voice->pause();
}

void Sound::resume() {
  for (Voice* voice : director_.voices_of(*this)) voice->resume();
}

bool Sound::playing() const {
  const std::vector<Voice*> voices = director_.voices_of(*this);
  return std::any_of(voices.begin(), voices.end(), [](const Voice* it) { return it->playing(); });
}

void Sound::reload(const Files& files) {
  const std::size_t before = weight();
  source_.samples = std::make_shared<Samples>(files, *path());
  weight_changed(before);
  for (Voice* voice : director_.voices_of(*this)) voice->source_changed();
}

Music::Music(Director& director, Bus& bus, const Files& files, const std::string& path)
    : Playable(director, bus, {.stream = std::make_shared<Stream>(files, path)}, path),
      playback_(director.mixer) {}

Music::~Music() { stop(); }

void Music::play(double crossfade) {
  paused_ = false;
  if (director_.track == this) return;
  constexpr auto curve = Fade::Curve::equal_power;
  const bool crosses = director_.track != nullptr && director_.track->playing();
  if (director_.track != nullptr) director_.track->stop(crossfade, curve);
  director_.mixer.hurry_streams(nullptr, crossfade, curve);
  director_.track = this;
  playback_.fade_in(crossfade, crosses ? curve : Fade::Curve::straight);
}

void Music::stop(double fade, Fade::Curve curve) {
  playback_.release(fade, curve);
  director_.mixer.hurry_streams(source_.stream.get(), fade, curve);
  playback_.rewind();
  if (director_.track == this) director_.track = nullptr;
}

bool Music::playing() const { return director_.track == this && !paused_; }

void Music::reload(const Files& files) {
  source_.stream = std::make_shared<Stream>(files, *path());
  seek(position());
}

void Music::set_loop_start(double seconds) {
  if (not_negative(seconds, "loop_start") >= length()) {
    fail(Fault::argument, "loop_start must be before the track's end at ", length(),
         " seconds, got ", seconds);
  }
  loop_start_ = seconds;
}

void Music::set_bus(Bus& bus) {
  if (&bus != &this->bus()) playback_.cut();
  Playable::set_bus(bus);
}

void Music::step(FrameTime time) {
  const std::int64_t loop_frame = std::llround(loop_start_ * source_.rate());
  const Controls controls{gain_of(volume() * director_.music_volume(), pan()), pitch(), paused_,
                          loop_, loop_frame < source_.length() ? loop_frame : 0};
  if (director_.audible()) playback_.send(source_, bus().index(), controls);
  if (playback_.advance(time, source_, controls)) return;
  playback_.play_out();
  playback_.rewind();
  director_.track = nullptr;
}

}  // namespace gmr::audio
