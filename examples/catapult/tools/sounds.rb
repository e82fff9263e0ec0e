# Makes the catapult's sounds: ruby tools/sounds.rb
require_relative "../../tools/synth"

{
  launch: Synth.tone(:noise, 600..3000, 0.3, attack: 0.05).lowpass(1400) + Synth.tone(:triangle, 140..60, 0.2),
  knock: Synth.tone(:sine, 210..90, 0.1, volume: 0.7) + Synth.tone(:noise, 2500, 0.04, volume: 0.3).lowpass(1500),
  snap: Synth.tone(:noise, 7000..1500, 0.12, fade: 4) + Synth.tone(:triangle, 420..180, 0.1, volume: 0.3),
  pop: Synth.tone(:sine, 350..1300, 0.14),
  win: Synth.melody("g4 c5 e5 g5 - e5 g5 - -", 0.1) { |*note| Synth.tone(:triangle, *note, fade: 1) }
}.each { |name, sound| sound.save("#{__dir__}/../game/assets/sounds/#{name}.wav") }
