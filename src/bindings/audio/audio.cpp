#include <map>
#include <set>

#include "audio/playable.hpp"
#include "audio/speaker.hpp"
#include "bindings/subsystem.hpp"
#include "core/clock.hpp"
#include "core/run_state.hpp"
#include "ruby/binder.hpp"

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
        run_(vm.service<RunState>()) {
    vm.provide(*this);
    vm.provide(mixer_);
  }

  Sound& load_sound(std::string_view path, SoundOptions options) {
    return load(sounds_, path, options);
  }

  Music& load_music(std::string_view path, MusicOptions options) {
    Music& music = load(tracks_, path, options);
    if (options.loop) music.set_loop(*options.loop);
    return music;
  }

  // Music goes on through a reload. So a reload may not start, stop or move a track that the top
  // level or `init` dealt with the time before, while one that is new to them takes over.
  bool may_direct(const Music& music) {
    if (run_.reloading) {
      directed_now_.insert(&music);
      return !directed_before_.contains(&music);
    }
    if (clock_.frame() == 0) directed_before_.insert(&music);
    return true;
  }

  void step(Phase phase, double /*dt*/) override {
    if (phase == Phase::end_frame) speaker_.step(clock_.real_delta());
    if (phase == Phase::reloaded) {
      directed_before_.swap(directed_now_);
      directed_now_.clear();
    }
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
  template <class T>
  using Cache = std::map<std::string, Ref<T>>;

  template <class T>
  T& load(Cache<T>& cache, std::string_view path, const SoundOptions& options) {
    const std::string key = Files::normalize(path);
    if (!cache.contains(key)) cache.emplace(key, &vm_.make<T>(mixer_, files_, key));
    if (!run_.headless) speaker_.open();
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
  Mixer mixer_;
  audio::Speaker speaker_{mixer_};
  Cache<Sound> sounds_;
  Cache<Music> tracks_;
  std::set<const Music*> directed_before_;
  std::set<const Music*> directed_now_;
};

void play_sound(Sound& sound, SoundOptions options) {
  sound.play({options.volume.value_or(1), options.pitch.value_or(1), options.pan});
}

template <auto Action, class... Arguments>
void direct(Music& music, AudioSubsystem& audio, Arguments... arguments) {
  if (audio.may_direct(music)) (music.*Action)(arguments...);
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
      .method<&direct<&Music::play>>("play")
      .method<&direct<&Music::stop>>("stop")
      .method<&direct<&Music::pause>>("pause")
      .method<&direct<&Music::resume>>("resume")
      .method<&direct<&Music::seek, double>>("seek")
      .method<&Music::position>("position")
      .property<&Music::loop, &Music::set_loop>("loop")
      .method<&Music::loop>("loop?");

  return std::make_unique<AudioSubsystem>(vm);
}

}  // namespace gmr::bindings
