require_relative "../../support/cli_case"

# Games in a real window, whose only sound device is the one that the test describes to ALSA.
class AudioTest < CliTest
  def setup
    copy_assets
    write("alsa.conf", "")
  end

  def test_sound_reaches_the_device
    left, right = record('Music.load("tones/a440.flac", loop: true, pan: 0).play')
    assert_in_delta 0.5, left.max, 0.01
    assert_equal 0, right.max
  end

  def test_a_placed_voice_is_heard_from_a_camera_that_has_turned
    left, right = record(<<~RUBY)
      Camera2D.current = Camera2D.new(target: [100, 0], view_height: 10, rotation: 180)
      Audio.bus(:quiet).volume = 0.5
      place = Transform2D.new(x: 100 + Camera2D.current.visible_width / 2)
      Sound.from_samples([1.0] * 10).start(loop: true, at: place, bus: :quiet)
    RUBY
    assert_in_delta 0.25, left.last, 0.001
    assert_in_delta 0.125, right.last, 0.001
  end

  def test_a_reload_replaces_a_looping_voice_and_a_new_file_does_not_end_it
    source = <<~RUBY
      SOUND = Sound.load("calm.wav")
      def init
        $ids = ($ids || []) << SOUND.start(loop: true).object_id
      end

      def update(_)
        playing = []
        ObjectSpace.each_object(Voice) { |voice| playing << $ids.index(voice.object_id) if voice.playing? }
        puts "\#{$ids.size} boots, \#{SOUND.length} s: \#{playing}"
      end
    RUBY
    launch source
    wait_for(/1 boots/)
    script "#{source}# saved again"
    assert_match(/: \[1\]/, wait_for(/2 boots.*/))
    FileUtils.cp(path("game/assets/tones/a440.opus"), path("game/assets/calm.wav"))
    assert_equal "0.5 s: [1]", wait_for(/0.5 s.*/)
  end

  def test_with_no_device_sounds_end_and_nothing_is_said
    launch <<~RUBY
      BEEP = Sound.load("tones/a440.ogg").play
      def update(_) = BEEP.playing? || puts("ended")
    RUBY
    assert_equal "ended", wait_for(/ended/)
    assert_empty File.read(path("err")).lines.grep(/alsa|pulse/i)
  end

  def test_music_goes_on_through_a_reload_unless_init_names_a_new_track
    source = <<~RUBY
      def init
        Music.load("calm.wav", loop: true).play
        puts "first: \#{%w[calm boss beep].select { |name| Music.load("\#{name}.wav").playing? }}"
      end

      def update(_)
        @boss ||= Music.load("boss.wav", loop: true).play.tap { puts "boss fight" }
      end
    RUBY
    launch source
    wait_for(/boss fight/)
    script source.sub("first", "second")
    assert_equal 'second: ["boss"]', wait_for(/second.*/)
    script source.sub("first", "third").sub("calm.wav", "beep.wav")
    assert_equal 'third: ["beep"]', wait_for(/third.*/)
  end

  def test_a_changed_file_swaps_in_place
    launch <<~RUBY
      BOTH = [Sound.load("calm.wav"), Music.load("calm.wav", loop: true).play]
      def update(_) = puts("\#{BOTH.map(&:length)} \#{BOTH.last.playing?}")
    RUBY
    wait_for(/true/)
    FileUtils.cp(path("game/assets/tones/a440.flac"), path("game/assets/calm.wav"))
    assert_equal "[0.5, 0.5] true", wait_for(/\[0.5, .*/)
  end

  private

  # The first frames of sound, left and right. This device takes them as fast as they come, so silence is dropped.
  def record(source)
    skip "ALSA's library is not installed" if Dir["/usr/lib{,64,/*}/libasound.so.2"].empty?
    write("record",
          "od -An -v -f -w8 | grep -v '^ *0 *0$' | head -n 1000 >heard\nexec cat >/dev/null\n")
    write("alsa.conf", 'pcm.default { type file; slave.pcm { type null }; file "|sh record" }')
    launch source
    wait_until("sound") { File.size?(path("heard")) && File.readlines(path("heard")).size == 1000 }
    File.readlines(path("heard")).map { |line| line.split.map(&:to_f) }.transpose
  end

  def launch(source)
    script(source)
    sound = { "ALSA_CONFIG_PATH" => path("alsa.conf"), "PULSE_SERVER" => "unix:#{path('none')}" }
    start(display.merge(sound), GMR, "run", out: path("out"), err: path("err"))
  end

  def wait_for(pattern)
    wait_until(lambda {
                 "#{pattern.inspect}: #{File.read(path('err'))}"
               }) { File.read(path("out"))[pattern] }
  end
end
