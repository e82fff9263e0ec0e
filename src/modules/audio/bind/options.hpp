#pragma once

#include "modules/audio/voice.hpp"
#include "script/keywords.hpp"
#include "script/values.hpp"

// The keywords of the audio module's methods.

namespace gmr::ruby {

// A bus by its name, or itself. Converting one makes no bus, since the call may yet be refused.
struct BusName {
  audio::Bus* bus = nullptr;
  Symbol name;
};

template <>
struct Convert<BusName> {
  static BusName from(mrb_state* mrb, mrb_value value) {
    if (auto* bus = native<audio::Bus>(value)) return {bus};
    return {nullptr, from_ruby<Symbol>(mrb, value)};
  }
};

template <>
struct Convert<audio::Place> {
  static audio::Place from(mrb_state* mrb, mrb_value value) {
    if (auto* transform = native<Transform>(value)) return {transform};
    if (!mrb_array_p(value) && native<Vec2>(value) == nullptr) {
      fail_type(mrb, value, "a Transform2D or a point");
    }
    return {nullptr, from_ruby<Vec2>(mrb, value)};
  }
};

struct SoundOptions {
  std::optional<double> volume;
  std::optional<double> pitch;
  std::optional<double> pan;
  std::optional<BusName> bus;
};

struct MusicOptions : SoundOptions {
  std::optional<bool> loop;
  std::optional<double> loop_start;
};

struct VoiceOptions : SoundOptions {
  bool loop = false;
  std::optional<audio::Place> at;
  std::optional<double> range;
  std::optional<double> fade;
};

struct SampleOptions {
  int rate = audio::output_rate;
  int channels = 1;
};

struct FadeOptions {
  std::optional<double> fade;
};

struct CrossfadeOptions {
  std::optional<double> crossfade;
};

template <>
struct Keywords<SoundOptions> {
  static constexpr std::array list{
      keyword<&SoundOptions::volume>("volume"), keyword<&SoundOptions::pitch>("pitch"),
      keyword<&SoundOptions::pan>("pan"), keyword<&SoundOptions::bus>("bus")};
};

template <>
struct Keywords<MusicOptions> {
  using O = MusicOptions;
  static constexpr std::array list{
      keyword<&O::volume>("volume"), keyword<&O::pitch>("pitch"),
      keyword<&O::pan>("pan"),       keyword<&O::bus>("bus"),
      keyword<&O::loop>("loop"),     keyword<&O::loop_start>("loop_start")};
};

template <>
struct Keywords<VoiceOptions> {
  using O = VoiceOptions;
  static constexpr std::array list{keyword<&O::volume>("volume"), keyword<&O::pitch>("pitch"),
                                   keyword<&O::pan>("pan"),       keyword<&O::bus>("bus"),
                                   keyword<&O::loop>("loop"),     keyword<&O::at>("at"),
                                   keyword<&O::range>("range"),   keyword<&O::fade>("fade")};
};

template <>
struct Keywords<SampleOptions> {
  static constexpr std::array list{keyword<&SampleOptions::rate>("rate"),
                                   keyword<&SampleOptions::channels>("channels")};
};

template <>
struct Keywords<FadeOptions> {
  static constexpr std::array list{keyword<&FadeOptions::fade>("fade")};
};

template <>
struct Keywords<CrossfadeOptions> {
  static constexpr std::array list{keyword<&CrossfadeOptions::crossfade>("crossfade")};
};

}  // namespace gmr::ruby
