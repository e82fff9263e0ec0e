require_relative "../support/live_game"

class RecordTest < LiveGameTest
  GAME = <<~RUBY.freeze
    def update(dt)
      @x = (@x || 0) + (rand * dt)
      puts "\#{dt} \#{@x} \#{Input.key_down?(:a)} \#{Input.mouse_x}"
      raise "crash" if Input.key_pressed?(:q)
    end
  RUBY

  def test_a_recording_repeats_a_run_that_was_killed_in_a_window_or_headless
    script GAME
    launch "--record", "run.input"
    xdotool "mousemove", 300, 300
    press "a"
    wait_until("the key") { File.read(path("run.input")).include?("key_up a") }
    frames = out.lines.size
    wait_until("more frames") { out.lines.size > frames + 2 }
    Process.kill("KILL", @pid)
    exit_status
    played = out.lines(chomp: true)

    assert_equal played, assert_ran(gmr("run", "--headless", "--input", "run.input")).lines.first(played.size)
    assert_equal played, assert_ran(gmr("run", "--input", "run.input", "--frames", played.size, env: display)).lines
  end

  def test_a_replay_captures_the_same_pixels_in_a_window_or_headless
    write "keys.txt", "3 key_down a\n5 key_up a\n"
    first = assert_ran(play(<<~RUBY, "--input", "keys.txt", "--record", "run.input", frames: 7))
      def update(_dt) = p(Graphics.capture.then { |shot| [shot.width, shot[5, 5]] })
      def draw = Graphics.draw_rect(0, 0, 9, 9, [rand(256), Input.key_down?(:a) ? 255 : 0, 0])
    RUBY
    assert_equal [7, 2], [first.lines.uniq.size, first.lines.grep(/255, 0, 255/).size]
    [["--headless"], ["--frames", 7]].each do |options|
      assert_equal first.lines, assert_ran(gmr("run", "--input", "run.input", *options, env: display)).lines
    end
  end

  def test_a_recording_repeats_an_error
    write "keys.txt", "3 key_down q\n"
    first = play(GAME, "--input", "keys.txt", "--record", "run.input", "--seed", 9, frames: 10)
    again = gmr("run", "--headless", "--input", "run.input")
    assert_equal [1, first.out, first.err], [again.status, again.out, again.err]
  end

  SAVER = <<~'RUBY'.freeze
    def init
      puts Storage.get(:gold), File.read_bytes("slots/1.bin").bytes.inspect, File.list_files("slots").inspect
      File.read_text("slots/l.bin")
    rescue IOError => e
      puts e.message
    end

    def update(_dt)
      Storage.increment(:gold)
      File.write_text("slots/2.txt", "frame #{Time.frame}")
      File.delete("slots/1.bin") if Time.frame == 2
      puts "#{Storage.get(:gold)} #{File.read_text('slots/2.txt')} #{File.list_files('slots')}"
    end
  RUBY

  def saves
    Dir.glob("game/data/**/*", base: folder).to_h { |name| [name, File.file?(path(name)) && File.binread(path(name))] }
  end

  def replay(*arguments, **options)
    assert_ran(gmr("run", "--headless", "--input", "run.input", *arguments, **options))
  end

  def record_saver
    write "game/data/gmr-storage.json", '{"version": 1, "values": {"gold": 40}}'
    write "game/data/slots/1.bin", "\xFF\x00\"\\\n".b
    assert_ran(play(SAVER, "--record", "run.input", frames: 3))
  end

  def test_a_recording_carries_its_saves_and_a_replay_writes_none
    first = record_saver
    assert_predicate File.read(path("run.input"), encoding: "UTF-8"), :valid_encoding?
    after = saves
    assert_equal [first.out, "", after], [*replay.to_a.first(2), saves]

    FileUtils.rm_r(path("game/data"))
    assert_equal first.out, replay.out
    assert_equal '45 frame 5 ["2.txt"]', replay("--frames", 5).lines.last
    refute_path_exists path("game/data")
  end

  def test_version_1_plays_with_the_real_saves
    write "game/data/gmr-storage.json", '{"version": 1, "values": {"gold": 7}}'
    write "run.input", "# gmr recording, version 1\n1 seed 3\n1 dt 0.02\n2 dt 0.02\n"
    script "def update(_dt) = puts(Storage.increment(:gold))"
    assert_equal [%w[8 9], %w[10 11]], [replay.lines, replay.lines]
  end

  def test_a_replay_is_told_the_time_the_zone_and_the_figures_that_the_run_was
    script <<~'RUBY'
      def update(_dt)
        puts [Time.now.to_f, Time.new.usec, Time.now.strftime("%H:%M %z"), System.stats, Window.monitor_count].inspect
        Array.new(50_000) { [] }
      end
    RUBY
    first = assert_ran(gmr("run", "--headless", "--frames", 4, "--record", "run.input", env: { "TZ" => "AAA-5:30" }))
    assert_includes first.out, "+0530"
    assert_equal first.out, replay("--jit", "off", env: { "TZ" => "BBB+8" }).out
  end

  def test_a_replay_that_differs_names_the_first_frame
    game = "class Ball\n  def move = @x = (@x || 0) + (Time.frame < 17 ? 1 : %d)\nend\n" \
           "def update(_dt) = (@balls ||= { red: [Ball.new] })[:red][0].move"
    assert_ran play(format(game, 1), "--record", "run.input", frames: 40)
    assert_equal "", replay.err
    script format(game, 2)
    assert_match(/\Awarning: the replay differs from the recording at frame 17\.[^\n]*\n\z/, replay.err)
  end

  def test_a_restart_is_repeated_once
    write "keys.txt", "3 key_down f5\n"
    game = "def init = puts(Storage.increment(:starts))\ndef update(_dt) = puts(Time.frame)"
    first = play(game, "--input", "keys.txt", "--record", "run.input", frames: 4)
    assert_equal %w[1 1 2 2 1 2], first.lines
    assert_equal [first.out, ""], replay.to_a.first(2)
  end
end
