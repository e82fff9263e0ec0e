# Makes the shooter's sounds and music: ruby tools/sound.rb
require_relative "../../tools/synth"

STEP = 0.11
CHORDS = ["a2 a3 c4 e4", "f2 a3 c4 f4", "c3 g3 c4 e4", "g2 g3 b3 d4"].map(&:split)
TUNE = "e5 - - - - - a4 - c5 - e5 - d5 - c5 - c5 - - - - - a4 - - - . . f4 - a4 - " \
       "g4 - - - - - c5 - e5 - g5 - - - e5 - d5 - - - - - - - b4 - - - g4 - b4 -".freeze

def save(name, sound)
  sound.save("#{__dir__}/../game/assets/sounds/#{name}")
end

def blast(seconds)
  Synth.tone(:noise, 5000..300, seconds, volume: 0.8).lowpass(1800) +
    Synth.tone(:sine, 130..30, seconds, volume: 0.7)
end

# The block gives one bar's sixteen words for a chord.
def voice(wave, volume, &bar)
  Synth.melody((CHORDS * 2).flat_map(&bar).join(" "), STEP) do |pitch, seconds|
    Synth.tone(wave, pitch, seconds * 1.4, volume: volume)
  end
end

def music
  bass = voice(:saw, 0.4) { |root, *| [root, ".", root, root] * 4 }.lowpass(500)
  arpeggio = voice(:square, 0.07) { |_, *notes| [*notes, notes[1]] * 4 }.lowpass(2200)
  lead = Synth.melody(TUNE, STEP) { |*note| Synth.tone(:saw, *note, volume: 0.2, fade: 0.6) }
  kick = Synth.rhythm("x..." * 32, STEP, Synth.tone(:sine, 150..40, 0.16, volume: 0.6))
  hats = Synth.rhythm("..x." * 32, STEP, Synth.tone(:noise, 11_000, 0.05, volume: 0.1))
  (bass + arpeggio.echo(STEP * 3, 0.4) + kick + hats)
    .add(lead.lowpass(2400).echo(STEP * 3, 0.35), at: STEP * 64).looped(STEP * 128)
end

save "shot.wav", Synth.tone(:square, 1500..500, 0.06, volume: 0.07).lowpass(4000)
save "blast.wav", blast(0.45)
save "hurt.wav", blast(0.5) + Synth.tone(:saw, 600..70, 0.5, volume: 0.4)
save "nova.wav", blast(1.3) + Synth.tone(:triangle, 180..1800, 0.7, volume: 0.3)
save "theme.ogg", music
