# Makes the game's effects and music: ruby examples/tanks/tools/sounds.rb

require_relative "../../tools/synth"

STEP = 60.0 / 126 / 4 # a sixteenth note

def save(name, sound)
  sound.save(File.join(__dir__, "../game/assets/sounds", name))
end

def tone(...)
  Synth.tone(...)
end

def jingle(notes, step)
  Synth.melody(notes, step) { |pitch, length| tone(:square, pitch, length * 1.5, volume: 0.22) }
       .lowpass(3500)
end

save "shot.wav", tone(:noise, 7000..900, 0.2).lowpass(3000) + tone(:sine, 240..50, 0.2, volume: 0.8)
save "hit.wav", tone(:square, 620..380, 0.09, volume: 0.2) + tone(:noise, 9000, 0.06, volume: 0.3)
save "blast.wav", tone(:noise, 4000..150, 0.7, volume: 1).lowpass(1400) + tone(:sine, 110..28, 0.5)
save "select.wav", jingle("a5", 0.05)
save "repair.wav", jingle("e5 a5 c#6 e6", 0.055)
save "wave.wav", jingle("a4 . a4 a4 e5 - - -", 0.07)

tune = <<~NOTES
  a4 -  a4 c5 e5 -  d5 c5   a4 -  -  .  f4 g4 a4 c5   g4 -  g4 c5 e5 -  g5 e5   d5 -  -  -  .  b4 c5 d5
  e5 -  e5 g5 a5 -  g5 e5   f5 -  e5 d5 c5 -  a4 c5   d5 -  d5 e5 f5 e5 d5 c5   b4 -  g#4 - e4 -  -  .
NOTES
lead = Synth.melody(tune, STEP * 2) do |pitch, length|
  tone(:square, pitch, length, volume: 0.13, fade: 0.6)
end
roots = %w[a f c g a f d e].map { |root| "#{root}2 . #{root}2 #{root}3 " * 2 }.join
bass = Synth.melody(roots, STEP * 2) do |pitch, length|
  tone(:saw, pitch, length, volume: 0.3, fade: 0.8)
end
chords = ["a3 c4 e4 a4", "f3 a3 c4 f4", "g3 c4 e4 g4", "g3 b3 d4 g4",
          "a3 c4 e4 a4", "f3 a3 c4 f4", "a3 d4 f4 a4", "g#3 b3 e4 g#4"]
harp = Synth.melody(chords.map { |chord| "#{chord} " * 4 }.join, STEP) do |pitch, length|
  tone(:triangle, pitch, length * 2, volume: 0.12)
end
drums = Synth.rhythm("x... ..x. x... ...." * 8, STEP, tone(:sine, 140..40, 0.16, volume: 0.6)) +
        Synth.rhythm(".... x... .... x.xx" * 8, STEP, tone(:noise, 6000, 0.12, volume: 0.2)) +
        Synth.rhythm("..x." * 32, STEP, tone(:noise, 20_000, 0.03, volume: 0.08))

calm = harp.echo(STEP * 3, 0.4) + bass.lowpass(300)
save "title.ogg", calm.looped(STEP * 128)
battle = lead.lowpass(2800).echo(STEP * 3, 0.25) + bass.lowpass(900) + harp + drums
save "battle.ogg", battle.looped(STEP * 128)
