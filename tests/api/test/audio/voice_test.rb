def half_second
  Sound.load("tones/a440.flac")
end

test "a voice ends with its sound, whatever the time scale" do
  Time.scale = 0
  voice = half_second.start
  assert_same half_second, voice.sound
  assert_includes voice.inspect, "a440.flac"
  step 29
  assert_equal [true, false], [voice.playing?, voice.done?]
  step
  assert_equal [false, true], [voice.resume.playing?, voice.done?]
end

test "a voice has settings of its own, and pauses by itself" do
  voice = half_second.start
  other = half_second.start(volume: 9, pitch: 2, pan: -1)
  assert_equal [1, 2, 0], [other.volume, other.pitch, other.pan]
  assert_settable voice, volume: 0.5, pitch: 3, pan: 0.25
  voice.pause
  step 15
  assert_equal [false, false, true], [voice.playing?, voice.done?, other.done?]
  voice.resume
  step 9
  assert half_second.playing?
  step
  assert voice.done?
end

test "a voice loops until it is stopped, and plays through its fade" do
  voice = half_second.start(loop: true, fade: 0.1)
  step 40
  voice.stop(fade: 0.1)
  step 5
  assert voice.playing?
  step
  assert voice.done?
  assert half_second.start.pause.stop(fade: 9).done?
  last = half_second.start(loop: true)
  half_second.stop(fade: 0.05)
  step 3
  assert last.done?
end

test "a crowd steals the oldest voice, and never a loop" do
  fire = half_second.start(loop: true)
  first, second = Array.new(2) { half_second.start }
  63.times { half_second.play }
  assert_equal [false, true, false], [fire, first, second].map(&:done?)
end

test "a voice pauses and ends with its scene, and what `play` started goes on" do
  voices = nil
  scene = Scene.new
  scene.define_singleton_method(:init) do
    voices = Array.new(2) { Sound.load("tones/a440.flac").start }
    Sound.load("calm.wav").play
  end
  SceneManager.load(scene)
  step
  voices.last.persist
  SceneManager.push(Scene.new)
  assert_equal [false, true], voices.map(&:playing?)
  step 30
  65.times { half_second.play }
  Sound.load("calm.wav").play
  SceneManager.pop
  assert_equal [true, false], voices.map(&:playing?)
  SceneManager.load(Scene.new)
  assert voices.first.done?
  assert Sound.load("calm.wav").playing?
end

test "the voices of a scene that is dropped unloaded go with it" do
  unused = Class.new(Scene) do
    def initialize
      super
      Sound.load("beep.wav").start(loop: true, at: Transform2D.new)
      Sound.from_samples([0.5]).start
    end
  end
  3.times { unused.new }
  step
  refute Sound.load("beep.wav").playing?
  GC.start
  step
  refute Sound.load("beep.wav").stop.playing?
end

test "a voice ends with its owner, and keeps its transform alive" do
  torch = Object.new
  voice = torch.instance_eval { Sound.load("beep.wav").start(loop: true, at: Transform2D.new(x: 3), range: 1) }
  GC.start
  step 2
  assert voice.playing?
  GMR.destroy(torch)
  assert voice.done?
end

test "a sequence awaits a voice" do
  voice = half_second.start(pitch: 5)
  sequence = Sequence.start { |s| s.await(voice) }
  step 5
  refute sequence.done?
  step 2
  assert sequence.done?
end

test "the listener is the current camera until it is set" do
  half_second.start(at: [1, 2])
  assert_nil Audio.listener
  step
  Camera2D.current = camera = Camera2D.new
  assert_same camera, Audio.listener
  [Transform2D.new, Camera2D.new, Vec2.new(1, 2)].each do |listener|
    Audio.listener = listener
    step
    assert_equal listener, Audio.listener
  end
  assert_refused("Transform2D") { Audio.listener = :hero }
  Audio.listener = nil
  assert_same camera, Audio.listener
end

test "a start that is refused plays nothing" do
  assert_refused("range") { half_second.start(at: [0, 0], range: 0) }
  assert_refused("at:") { half_second.start(range: 5) }
  assert_refused("fade") { half_second.start(fade: -1) }
  assert_refused("Transform2D") { half_second.start(at: 3) }
  assert_refused("loop") { half_second.start(lop: true) }
  refute half_second.playing?
end
