#include <map>

#include "base/clock.hpp"
#include "base/run_state.hpp"
#include "modules/audio/audio_device.hpp"
#include "modules/audio/playable.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"

namespace gmr::ruby {

struct SoundOptions {
  std::optional<double> volume;
  std::optional<double> pitch;
  std::optional<double> pan;
};

struct MusicOptions : SoundOptions {
  std::optional<bool> loop;
};

template <>
struct Keywords<SoundOptions> {
  static constexpr std::array list{keyword<&SoundOptions::volume>("volume"),
                                   keyword<&SoundOptions::pitch>("pitch"),
                                   keyword<&SoundOptions::pan>("pan")};
};

template <>
struct Keywords<MusicOptions> {
  static constexpr std::array list{
      keyword<&SoundOptions::volume>("volume"), keyword<&SoundOptions::pitch>("pitch"),
      keyword<&SoundOptions::pan>("pan"), keyword<&MusicOptions::loop>("loop")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using audio::Mixer;
using audio::Music;
using audio::Playable;
using audio::Sound;

// What is loaded stays loaded. If it could be freed, its settings would depend on the collector.
class AudioSubsystem final : public Subsystem, public Traceable {
 public:
  explicit AudioSubsystem(Vm& vm)
      : vm_(vm),
        files_(vm.service<Files>()),
        clock_(vm.service<Clock>()),
        run_(vm.service<RunState>()),
        reload_(vm.service<Reload>()) {
    vm.provide(*this);
    vm.provide(mixer_);
    vm.service<Phases>().join("end of frame",
                              [this](double /*dt*/) { device_.step(clock_.real_delta()); });
  }

  Sound& load_sound(std::string_view path, SoundOptions options) {
    return load(sounds_, path, options);
  }

  Music& load_music(std::string_view path, MusicOptions options) {
    Music& music = load(tracks_, path, options);
    if (options.loop) music.set_loop(*options.loop);
    return music;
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
  }

 private:
  // The last boot that controlled a track, and whether it only repeated the boot before.
  struct BootControl {
    Generation generation = 0;
    bool repeated = false;
  };

  template <class T>
  using Cache = std::map<std::string, Ref<T>>;

  template <class T>
  T& load(Cache<T>& cache, std::string_view path, const SoundOptions& options) {
    const std::string key = Files::normalize(path);
    if (!cache.contains(key)) cache.emplace(key, &vm_.make<T>(mixer_, files_, key));
    if (!run_.headless) device_.open();
    T& loaded = *cache.at(key);
    if (options.volume) loaded.set_volume(*options.volume);
    if (options.pitch) loaded.set_pitch(*options.pitch);
    if (options.pan) loaded.set_pan(*options.pan);
    return loaded;
  }

  Vm& vm_;
  const Files& files_;
  const Clock& clock_;
  const RunState& run_;
  const Reload& reload_;
  Mixer mixer_;
  audio::AudioDevice device_{mixer_};
  Cache<Sound> sounds_;
  Cache<Music> tracks_;
  std::map<const Music*, BootControl> boot_controls_;
};

void play_sound(Sound& sound, SoundOptions options) {
  sound.play({options.volume.value_or(1), options.pitch.value_or(1), options.pan});
}

template <auto Action, class... Arguments>
void control(Music& music, AudioSubsystem& audio, Arguments... arguments) {
  if (audio.may_control(music)) (music.*Action)(arguments...);
}

template <class T>
Class<T> playable_class(Vm& vm, std::string_view name) {
  return Class<T>(vm, name)
      .also_named("Audio", name)
      .template property<&Playable::volume, &Playable::set_volume>("volume")
      .template property<&Playable::pitch, &Playable::set_pitch>("pitch")
      .template property<&Playable::pan, &Playable::set_pan>("pan")
      .template method<&Playable::path>("path")
      .template method<&T::length>("length")
      .template method<&T::playing>("playing?");
}

}  // namespace

std::unique_ptr<Subsystem> bind_audio(Vm& vm) {
  Module(vm, "Audio")
      .property<&Mixer::master_volume, &Mixer::set_master_volume>("master_volume")
      .property<&Mixer::music_volume, &Mixer::set_music_volume>("music_volume")
      .property<&Mixer::sound_volume, &Mixer::set_sound_volume>("sound_volume");

  playable_class<Sound>(vm, "Sound")
      .class_method<&AudioSubsystem::load_sound>("load")
      .method<&play_sound>("play")
      .method<&Sound::stop>("stop")
      .method<&Sound::pause>("pause")
      .method<&Sound::resume>("resume");

  playable_class<Music>(vm, "Music")
      .class_method<&AudioSubsystem::load_music>("load")
      .method<&control<&Music::play>>("play")
      .method<&control<&Music::stop>>("stop")
      .method<&control<&Music::pause>>("pause")
      .method<&control<&Music::resume>>("resume")
      .method<&control<&Music::seek, double>>("seek")
      .method<&Music::position>("position")
      .property<&Music::loop, &Music::set_loop>("loop")
      .method<&Music::loop>("loop?");

  return std::make_unique<AudioSubsystem>(vm);
}

}  // namespace gmr::bindings
