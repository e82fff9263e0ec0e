test "Sound and Music are cached by path, with their settings" do
  sound = Audio::Sound.load("beep.wav", volume: 0.3, pitch: 2, pan: 0)
  assert_same sound, Sound.load("./beep.wav")
  assert_equal [0.3, 2, 0], [sound.volume, sound.pitch, sound.pan]
  Audio::Music.load("calm.wav", volume: 0.5, loop: true)
  GC.start
  music = Music.load("calm.wav")
  assert_equal [0.5, true, true, true], [music.volume, music.loop, music.loop?, music.loaded?]
  assert_includes sound.inspect + music.inspect, "calm.wav"
end

test "Audio settings are clamped, and what is no number is refused" do
  sound = Sound.load("beep.wav", volume: 5, pitch: 0, pan: -1)
  assert_equal [1, 0.1, 0], [sound.volume, sound.pitch, sound.pan]
  assert_refused("NaN") { Sound.load("beep.wav", volume: 0.5, pan: Float::NAN) }
  assert_equal 1, sound.volume
  Audio.master_volume = -1
  Audio.music_volume = 0.25
  Audio.sound_volume = 2
  assert_equal [0, 0.25, 1], [Audio.master_volume, Audio.music_volume, Audio.sound_volume]
end

test "Sound plays for its length, by frame time, and pauses" do
  sound = Sound.load("tones/a440.ogg")
  assert_equal 0.5, sound.length
  assert_same sound, sound.play
  step 20
  refute sound.pause.playing?
  step 20
  sound.resume
  step 9
  assert sound.playing?
  step
  refute sound.playing?
end

test "Sound#play varies one playing" do
  sound = Sound.load("tones/a440.flac").play(pitch: 2, volume: 0.5, pan: 1)
  step 15
  refute sound.playing?
  assert_equal [1, 1, 0.5], [sound.pitch, sound.volume, sound.pan]
  300.times { sound.play }
  refute sound.stop.playing?
end

test "Music plays one track at a time, whatever the time scale" do
  Time.scale = 0
  calm = Music.load("calm.wav").play
  step 6
  assert_near 0.1, calm.play.position
  boss = Music.load("boss.wav").play
  assert_equal [false, 0, true], [calm.resume.playing?, calm.position, boss.playing?]
end

test "Music pauses, seeks, loops and ends" do
  music = Music.load("boss.wav").seek(1.9).play.pause
  step 3
  assert_near 1.9, music.position
  music.loop = true
  music.resume
  step 12
  assert_near 0.1, music.position
  music.loop = false
  assert_equal [0, 2], [music.seek(-1).position, music.seek(99).position]
  step
  assert_equal [false, 0], [music.playing?, music.position]
end

test "Sound and Music name a file that they cannot play" do
  assert_refused("beep.wav") { Sound.load("bep.wav") }
  assert_refused("red.png", "WAV") { Sound.load("red.png") }
  assert_refused("red.png", "WAV") { Music.load("red.png") }
end

test "a sound's and a track's settings can be changed, and a track stops" do
  [Sound.load("beep.wav"), Music.load("calm.wav")].each { |it| assert_settable it, volume: 0.5, pitch: 2, pan: 0.25 }
  assert_predicate Music.load("calm.wav").play, :playing?
  refute_predicate Music.load("calm.wav").stop, :playing?
end
