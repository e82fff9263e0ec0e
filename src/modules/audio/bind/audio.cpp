#include <map>

#include "base/clock.hpp"
#include "base/run_state.hpp"
#include "modules/audio/audio_device.hpp"
#include "modules/audio/bind/options.hpp"
#include "modules/audio/director.hpp"
#include "modules/graphics/graphics.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;
using audio::Bus;
using audio::Director;
using audio::Music;
using audio::Place;
using audio::Playable;
using audio::Sound;
using audio::Voice;

constexpr std::size_t max_buses = 32;

// What is loaded stays loaded. If it could be freed, its settings would depend on the collector.
class AudioSubsystem final : public Subsystem, public Traceable {
 public:
  explicit AudioSubsystem(Vm& vm)
      : vm_(vm),
        files_(vm.service<Files>()),
        clock_(vm.service<Clock>()),
        run_(vm.service<RunState>()),
        reload_(vm.service<Reload>()),
        graphics_(vm.service<Graphics>()),
        screen_(vm.service<Screen>()) {
    vm.provide(*this);
    vm.provide(director_);
    vm.service<Phases>().join("before input", [this](double /*dt*/) { director_.begin_frame(); });
    vm.service<Phases>().join("end of frame", [this](double /*dt*/) { end_frame(); });
    vm.service<Phases>().join("stage changed", [this](double /*dt*/) { follow_stage(); });
    for (const char* name : {"master", "sound", "music"}) bus_named(name);
  }

  Sound& load_sound(std::string_view path, SoundOptions options) {
    Sound& sound = load(sounds_, path, "sound");
    apply(options, sound);
    return sound;
  }

  Music& load_music(std::string_view path, MusicOptions options) {
    Music& music = load(tracks_, path, "music");
    if (options.bus) check_room_for(*options.bus);
    if (options.loop_start) music.set_loop_start(*options.loop_start);
    if (options.loop) music.set_loop(*options.loop);
    apply(options, music);
    return music;
  }

  Sound& make_sound(const std::vector<double>& levels, SampleOptions options) {
    audio::Samples samples(levels, options.rate, options.channels);
    open_device();
    return vm_.make<Sound>(director_, bus_named("sound"), std::move(samples));
  }

  // A bus is made when it is first named.
  Bus& bus(BusName wanted) {
    if (Bus* found = find_bus(wanted)) return *found;
    check_room_for(wanted);
    Bus& made = vm_.make<Bus>(director_.mixer, buses_.size());
    buses_.push_back({wanted.name, &made});
    return made;
  }
  Symbol name_of(const Bus& bus) const { return buses_[bus.index()].name; }
  double master_volume() const { return buses_.front().bus->volume(); }
  void set_master_volume(double volume) { buses_.front().bus->set_volume(volume); }

  audio::Variation variation(const SoundOptions& options) {
    return {options.volume.value_or(1), options.pitch.value_or(1), options.pan,
            options.bus ? &bus(*options.bus) : nullptr};
  }

  mrb_value listener() const {
    if (!listener_) return to_ruby(vm_.mrb(), listening_camera());
    if (listener_->transform != nullptr) return to_ruby(vm_.mrb(), listener_->transform);
    return to_ruby(vm_.mrb(), listener_->point);
  }

  void set_listener(mrb_value value) {
    Camera* camera = native<Camera>(value);
    listener_ =
        camera != nullptr ? std::nullopt : from_ruby<std::optional<Place>>(vm_.mrb(), value);
    chosen_camera_ = camera;
  }

  // Music plays on through a reload. So a reload does not start, stop or seek a track that the boot
  // before it controlled too, while a track that is new to the top level or `init` takes over.
  bool may_control(const Music& music) {
    if (reload_.generation() == 0) return true;
    BootControl& last = boot_controls_[&music];
    if (last.generation != reload_.generation()) {
      last = {reload_.generation(), reload_.repeats(last.generation)};
    }
    return !last.repeated;
  }

  void asset_changed(const std::string& path) override {
    if (tracks_.contains(path)) tracks_.at(path)->reload(files_);
    if (sounds_.contains(path)) sounds_.at(path)->reload(files_);
  }

  void trace(Tracer& tracer) const override {
    for (const auto& entry : sounds_) tracer.mark(entry.second);
    for (const auto& entry : tracks_) tracer.mark(entry.second);
    for (const auto& entry : buses_) tracer.mark(entry.bus);
    if (listener_) tracer.mark(listener_->transform);
    tracer.mark(chosen_camera_);
  }

 private:
  // The last boot that controlled a track, and whether it only repeated the boot before.
  struct BootControl {
    Generation generation = 0;
    bool repeated = false;
  };

  struct NamedBus {
    Symbol name;
    Ref<Bus> bus;
  };

  template <class T>
  using Cache = std::map<std::string, Ref<T>>;

  template <class T>
  T& load(Cache<T>& cache, std::string_view path, std::string_view bus_name) {
    const std::string key = Files::normalize(path);
    if (!cache.contains(key)) {
      cache.emplace(key, &vm_.make<T>(director_, bus_named(bus_name), files_, key));
    }
    open_device();
    return *cache.at(key);
  }

  void apply(const SoundOptions& options, Playable& playable) {
    if (options.bus) playable.set_bus(bus(*options.bus));
    if (options.volume) playable.set_volume(*options.volume);
    if (options.pitch) playable.set_pitch(*options.pitch);
    if (options.pan) playable.set_pan(*options.pan);
  }

  void open_device() {
    wants_device_ = true;
    if (!run_.headless && !run_.backstage) device_.open();
  }

  void follow_stage() {
    if (run_.backstage) {
      device_.close();
      director_.fall_silent();
    } else if (wants_device_) {
      open_device();
    }
  }

  Bus& bus_named(std::string_view name) { return bus({nullptr, {vm_.symbol(name)}}); }

  Bus* find_bus(BusName wanted) const {
    for (const NamedBus& entry : buses_) {
      if (entry.name == wanted.name) return entry.bus;
    }
    return wanted.bus;
  }

  void check_room_for(BusName wanted) const {
    if (buses_.size() == max_buses && find_bus(wanted) == nullptr) {
      fail(Fault::state, "a game has a limit of ", max_buses, " buses");
    }
  }

  Camera* listening_camera() const {
    return chosen_camera_ != nullptr ? chosen_camera_.get() : graphics_.current_camera();
  }

  // With no camera, the world is the screen.
  audio::Listener locate_listener() const {
    audio::Listener listener{.position = screen_.size().vec() / 2, .range = screen_.size().vec().x};
    if (const Camera* camera = listening_camera()) {
      const Affine view = camera->to_screen();
      const Vec2 right{view.point({1, 0}).x - view.origin.x, view.point({0, 1}).x - view.origin.x};
      listener = {camera->target(), right.normalized(), camera->visible_width()};
    }
    if (listener_) listener.position = listener_->position();
    return listener;
  }

  void end_frame() {
    const double seconds = clock_.real_delta();
    director_.end_frame(seconds, director_.needs_listener() ? locate_listener() : audio::Listener{},
                        device_.step(seconds));
  }

  Vm& vm_;
  const Files& files_;
  const Clock& clock_;
  const RunState& run_;
  const Reload& reload_;
  const Graphics& graphics_;
  const Screen& screen_;
  Director director_;
  audio::AudioDevice device_{director_.mixer};
  bool wants_device_ = false;
  Cache<Sound> sounds_;
  Cache<Music> tracks_;
  std::vector<NamedBus> buses_;  // by index
  std::optional<Place> listener_;
  Ref<Camera> chosen_camera_;
  std::map<const Music*, BootControl> boot_controls_;
};

void play_sound(Sound& sound, AudioSubsystem& audio, SoundOptions options) {
  sound.play(audio.variation(options));
}

Voice& start_voice(Sound& sound, Vm& vm, AudioSubsystem& audio, Director& director,
                   const VoiceOptions& options) {
  if (options.range && !options.at) fail(Fault::argument, "range: needs at:, the voice's place");
  if (options.range) positive(*options.range, "range");
  if (options.fade) not_negative(*options.fade, "fade");
  const audio::VoiceDef def{audio.variation(options), options.loop, options.fade.value_or(0),
                            options.at, options.range};
  Voice& voice = vm.make<Voice>(director, sound, def);
  start_running(vm, voice);
  director.add(voice);
  return voice;
}

template <class T>
void stop(T& it, FadeOptions options) {
  it.stop(options.fade.value_or(0));
}

void play_music(Music& music, AudioSubsystem& audio, CrossfadeOptions options) {
  const double seconds = not_negative(options.crossfade.value_or(0), "crossfade");
  if (audio.may_control(music)) music.play(seconds);
}

void stop_music(Music& music, AudioSubsystem& audio, FadeOptions options) {
  const double seconds = not_negative(options.fade.value_or(0), "fade");
  if (audio.may_control(music)) music.stop(seconds);
}

template <auto Action, class... Arguments>
void control(Music& music, AudioSubsystem& audio, Arguments... arguments) {
  if (audio.may_control(music)) (music.*Action)(arguments...);
}

template <class T>
void set_bus(T& playable, AudioSubsystem& audio, BusName name) {
  playable.set_bus(audio.bus(name));
}

Symbol bus_name(Bus& bus, AudioSubsystem& audio) { return audio.name_of(bus); }

template <class T>
Class<T> playable_class(Vm& vm, std::string_view name) {
  return Class<T>(vm, name)
      .also_named("Audio", name)
      .template property<&Playable::volume, &Playable::set_volume>("volume")
      .template property<&Playable::pitch, &Playable::set_pitch>("pitch")
      .template property<&Playable::pan, &Playable::set_pan>("pan")
      .template property<&Playable::bus, &set_bus<T>>("bus")
      .template method<&Playable::path>("path")
      .template method<&Playable::length>("length")
      .template method<&T::playing>("playing?");
}

}  // namespace

std::unique_ptr<Subsystem> bind_audio(Vm& vm) {
  Module(vm, "Audio")
      .property<&AudioSubsystem::master_volume, &AudioSubsystem::set_master_volume>("master_volume")
      .property<&Director::music_volume, &Director::set_music_volume>("music_volume")
      .property<&Director::sound_volume, &Director::set_sound_volume>("sound_volume")
      .property<&AudioSubsystem::listener, &AudioSubsystem::set_listener>("listener")
      .function<&AudioSubsystem::bus>("bus");

  Class<Bus>(vm, "Audio::Bus")
      .method<&bus_name>("name")
      .property<&Bus::volume, &Bus::set_volume>("volume")
      .property<&Bus::low_pass, &Bus::set_low_pass>("low_pass")
      .property<&Bus::reverb, &Bus::set_reverb>("reverb")
      .property<&Bus::muted, &Bus::set_muted>("muted")
      .method<&Bus::muted>("muted?");

  playable_class<Sound>(vm, "Sound")
      .class_method<&AudioSubsystem::load_sound>("load")
      .class_method<&AudioSubsystem::make_sound>("from_samples")
      .method<&play_sound>("play")
      .method<&start_voice>("start")
      .method<&stop<Sound>>("stop")
      .method<&Sound::pause>("pause")
      .method<&Sound::resume>("resume");

  Class<Voice, Running>(vm, "Voice")
      .also_named("Audio", "Voice")
      .property<&Voice::volume, &Voice::set_volume>("volume")
      .property<&Voice::pitch, &Voice::set_pitch>("pitch")
      .property<&Voice::pan, &Voice::set_pan>("pan")
      .method<&Voice::sound>("sound")
      .method<&stop<Voice>>("stop")
      .method<&Voice::pause>("pause")
      .method<&Voice::resume>("resume")
      .method<&Voice::playing>("playing?")
      .method<&Voice::ended>("done?");

  playable_class<Music>(vm, "Music")
      .class_method<&AudioSubsystem::load_music>("load")
      .method<&play_music>("play")
      .method<&stop_music>("stop")
      .method<&control<&Music::pause>>("pause")
      .method<&control<&Music::resume>>("resume")
      .method<&control<&Music::seek, double>>("seek")
      .method<&Music::position>("position")
      .property<&Music::loop, &Music::set_loop>("loop")
      .property<&Music::loop_start, &Music::set_loop_start>("loop_start")
      .method<&Music::loop>("loop?");

  return std::make_unique<AudioSubsystem>(vm);
}

}  // namespace gmr::bindings
