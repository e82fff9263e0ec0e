# Makes the sounds and music of Emberwick: ruby tools/sound.rb
require_relative "../../tools/synth"

def save(name, sound)
  sound.save("#{__dir__}/../game/assets/sounds/#{name}")
end

def bells(words, step, volume: 0.25)
  Synth.melody(words, step) { |pitch, seconds| Synth.tone(:sine, pitch, seconds + 0.5, volume: volume, fade: 3) }
end

# A waltz of six steps a bar: a harp goes up and down each chord, under a flute.
def waltz(chords, tune, step)
  notes = chords.map(&:split).flat_map { |chord| chord.values_at(0, 1, 2, 3, 2, 1) }
  harp = Synth.melody(notes.join(" "), step) do |pitch, _|
    Synth.tone(:triangle, pitch, step * 4, volume: 0.16, fade: 3)
  end
  flute = Synth.melody(tune, step) { |*note| Synth.tone(:sine, *note, volume: 0.2, attack: 0.05, fade: 0.6) }
  (harp + flute).lowpass(2600).echo(step * 3, 0.3).looped(step * notes.size)
end

save "village.ogg",
     waltz(["g2 d3 g3 b3", "e2 b2 g3 b3", "c3 g3 c4 e4", "d3 a3 d4 f#4"] * 2,
           "b4 - - d5 g5 - e5 - - - b4 - c5 - e5 - g5 e5 d5 - - - - . " \
           "b4 - - a4 g4 - b4 - e5 - - d5 e5 - c5 - a4 g4 a4 - - - - .", 0.27)
save "cave.ogg",
     waltz(["a2 e3 a3 b3", "f2 c3 a3 b3", "d2 a2 f3 a3", "e2 b2 e3 g#3"],
           "e5 - - - . . c5 - - b4 - . a4 - - - f4 - e4 - - - . .", 0.46)

random = Random.new(1)
fire = Synth.tone(:noise, 900, 2, volume: 0.25, attack: 1e-6, fade: 0).lowpass(300)
24.times { fire.add(Synth.tone(:noise, random.rand(3000..9000), 0.02, volume: random.rand(0.3)), at: random.rand * 2) }
save "fire.ogg", fire.looped(2)
water = [0.1, 0.9, 1.3, 2.4].each_with_object(Synth.new) do |time, drips|
  drips.add(Synth.tone(:sine, random.rand(500..800)..1600, 0.07, volume: 0.25), at: time)
end
save "water.ogg", water.echo(0.19, 0.3).looped(3)

save "tick.wav", Synth.tone(:triangle, 660..880, 0.05, volume: 0.2)
save "swing.wav", Synth.tone(:noise, 2000..9000, 0.14, volume: 0.3, attack: 0.05).lowpass(3000)
save "hit.wav", Synth.tone(:square, 320..70, 0.14, volume: 0.3).lowpass(1500)
save "hurt.wav", Synth.tone(:saw, 420..90, 0.3, volume: 0.35).lowpass(2000)
save "found.wav", bells("g5 b5 d6", 0.07)
save "gust.wav", Synth.tone(:noise, 4000..400, 1.2, volume: 0.7, attack: 0.3).lowpass(900)
