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

test "Ogg Opus loads, and Vorbis with a Skeleton track" do
  %w[tones/a440.opus tones/a440_skeleton.ogg].each do |path|
    assert_equal [0.5, 0.5], [Sound.load(path).length, Music.load(path).length]
  end
end

test "Sound.from_samples plays on when nothing refers to it" do
  sound = Sound.from_samples([0, 0.5, -2, 1] * 10, rate: 100, channels: 2)
  assert_equal [0.2, nil], [sound.length, sound.path]
  assert_includes sound.inspect, "from samples"
  voice = Sound.from_samples([0.5] * 10, rate: 100).play.start
  Sound.from_samples([0.5] * 10, rate: 100).play
  GC.start
  step 5
  assert voice.playing?
  step
  assert voice.done?
end

test "Sound.from_samples refuses what is no sound" do
  assert_refused("at least one") { Sound.from_samples([]) }
  assert_refused("NaN") { Sound.from_samples([Float::NAN]) }
  assert_refused("rate", "0") { Sound.from_samples([0], rate: 0) }
  assert_refused("channels", "3") { Sound.from_samples([0] * 3, channels: 3) }
  assert_refused("even") { Sound.from_samples([0] * 3, channels: 2) }
end

test "a track that fades out counts as stopped at once" do
  calm = Music.load("calm.wav", loop: true).play
  step 3
  boss = Music.load("boss.wav").play(crossfade: 1)
  assert_equal [false, 0, true], [calm.playing?, calm.position, boss.playing?]
  assert_refused("crossfade") { calm.play(crossfade: -1) }
  assert_refused("fade") { boss.stop(fade: -1) }
  step 70
  assert boss.playing?
  refute boss.stop(fade: 1).playing?
end

test "Music loops back to loop_start" do
  music = Music.load("boss.wav", loop: true, loop_start: 1.5).seek(1.9).play
  step 12
  assert_near 1.6, music.position
  assert_refused("loop_start", "2") { music.loop_start = 2 }
  assert_refused("loop_start") { Music.load("boss.wav", volume: 0, loop_start: -1) }
  assert_equal [1.5, 1], [music.loop_start, music.volume]
  music.loop_start = 0.25
  step 1, dt: 0.5
  assert_near 0.35, music.position
end

test "a bus is made by its name, and clamps its settings" do
  cave = Audio.bus(:cave)
  assert_same cave, Audio.bus("cave")
  assert_equal [:cave, 1, nil, 0, false], [cave.name, cave.volume, cave.low_pass, cave.reverb, cave.muted?]
  assert_settable cave, volume: 0.5, low_pass: 800, reverb: 0.25, muted: true
  assert_settable cave, low_pass: nil
  cave.low_pass = 0
  cave.reverb = 9
  assert_equal [20, 1], [cave.low_pass, cave.reverb]
  assert_includes cave.inspect, ":cave"
  Audio.bus(:master).volume = 0.5
  assert_equal 0.5, Audio.master_volume
  assert_refused("32 buses") { 32.times { |i| Audio.bus("bus#{i}") } }
end

test "sounds and tracks each have a bus" do
  both = [Sound.load("beep.wav"), Music.load("calm.wav")]
  assert_equal(%i[sound music], both.map { |it| it.bus.name })
  both.each { |it| assert_settable it, bus: Audio.bus(:cave) }
  assert_equal :ui, Sound.load("beep.wav", bus: :ui).play(bus: :other).bus.name
  assert_refused("3") { both.first.bus = 3 }
end
