# Makes the game's effects and music: ruby examples/platformer/tools/sounds.rb

require_relative "../../tools/synth"

STEP = 60.0 / 96 / 2 # an eighth note

def save(name, sound)
  sound.save(File.join(__dir__, "../game/assets/sounds", name))
end

def tone(...)
  Synth.tone(...)
end

def bell(pitch, seconds, volume)
  tone(:sine, pitch, seconds, volume: volume, fade: 3) +
    tone(:sine, pitch * 3, seconds / 3, volume: volume / 4, fade: 3)
end

def chime(notes, step)
  Synth.melody(notes, step) { |pitch, length| bell(pitch, length + 0.3, 0.35) }
end

save "jump.wav", tone(:square, 260..620, 0.14, volume: 0.2).lowpass(2200)
save "land.wav", tone(:noise, 1800..400, 0.08, volume: 0.4).lowpass(700)
save "stomp.wav", tone(:triangle, 520..110, 0.16, volume: 0.6)
save "ouch.wav",
     tone(:saw, 480..70, 0.45, volume: 0.35).lowpass(1600) + tone(:noise, 3000..300, 0.2)
save "coin.wav", chime("b5 e6", 0.06)
save "lantern.wav", chime("d5 a5 d6", 0.08)
save "home.wav", chime("d5 f#5 a5 d6 . a5 d6 - - -", 0.11)

tune = Synth.melody(<<~NOTES, STEP) { |pitch, length| bell(pitch, length + 0.8, 0.26) }
  f#5 -  a5 -  e5 -  d5 e5   f#5 -  -  d5 b4 -  -  .    d5 -  g5 -  f#5 -  d5 b4   e5 -  -  -  .  .  a4 c#5
  f#5 -  a5 -  b5 -  a5 f#5  d6  -  -  c#6 b5 - f#5 -   g5 -  b5 a5 g5 -  f#5 e5   e5 -  -  c#5 d5 -  -  .
NOTES
chords = ["d3 a3 d4 f#4", "b2 f#3 b3 d4", "g2 d3 g3 b3", "a2 e3 a3 c#4"] * 2
harp = Synth.melody(chords.map { |chord| "#{chord} " * 2 }.join, STEP) do |pitch, length|
  tone(:triangle, pitch, length * 3, volume: 0.17)
end
brush = Synth.rhythm("..x...xx" * 8, STEP, tone(:noise, 8000, 0.05, volume: 0.04))
save "dusk.ogg", (tune.echo(STEP * 1.5, 0.3) + harp + brush).looped(STEP * 64)
