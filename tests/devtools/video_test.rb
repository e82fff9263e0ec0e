require_relative "../support/animation"
require_relative "../support/live_game"

class VideoTest < LiveGameTest
  # The square's left edge is at the frame's number.
  MOVER = <<~RUBY.freeze
    def init = Window.set_size(96, 32)
    def update(_dt) = @x = (@x || 0) + 1

    def draw
      Graphics.clear([10, 20, 30])
      Graphics.draw_rect(@x, 8, 8, 8, [250, 100, 7])
    end
  RUBY

  def gif(source, *arguments, frames:)
    assert_ran play(source, "--video", "out.gif", *arguments, frames: frames)
    Animation.new(path("out.gif"))
  end

  def square_in(animation, index)
    animation.picture(index)[10].index([250, 100, 7])
  end

  def rows_of(name)
    picture = Picture.new(path(name))
    Array.new(picture.height) { |y| Array.new(picture.width) { |x| picture[x, y] } }
  end

  # The environment of a PATH that has only `timeout`, and an ffmpeg that is this Ruby.
  def with_ffmpeg(source)
    FileUtils.mkdir_p(path("bin"))
    File.symlink(`command -v timeout; true`.chomp, path("bin/timeout"))
    if source
      write "bin/ffmpeg", "#!#{RbConfig.ruby}\nexit if ARGV == ['-version']\n#{source}"
      File.chmod(0o755, path("bin/ffmpeg"))
    end
    { "PATH" => path("bin") }
  end

  def film(name, env, frames: 6, dt: 1.0 / 60)
    script MOVER
    gmr("run", "--headless", "--frames", frames, "--dt", dt, "--video=#{name}", env: env)
  end

  def test_a_gif_takes_every_second_frame_and_lasts_as_long_as_the_run
    animation = gif(MOVER, frames: 60)
    assert_equal [96, 32], [animation.width, animation.height]
    assert_equal 100, animation.delays.sum
    assert_equal [3, 4], animation.delays.uniq.sort
    assert_equal([1, 3, 5, 57, 60], [0, 1, 2, 28, 29].map { |index| square_in(animation, index) })
  end

  def test_any_frame_rate_keeps_its_pace
    { 144 => 72, 10 => 5, 50 => 25 }.each do |rate, frames|
      delays = gif(MOVER, "--dt", 1.0 / rate, frames: frames).delays
      assert_in_delta 50, delays.sum, 2
      assert_operator delays.min, :>=, 3
    end
  end

  def test_a_recording_keeps_its_hitches_but_not_a_long_stop
    write "run.input", "1 dt 0.1\n3 dt 0.5\n4 dt 1000000\n5 dt 0.1\n"
    assert_equal [10, 50, 500, 10, 10], gif(MOVER, "--input", "run.input", frames: 5).delays
  end

  def test_few_colours_are_exact_and_only_what_changes_is_stored
    animation = gif(MOVER, "--screenshot", "last.png", frames: 21)
    assert_equal rows_of("last.png"), animation.picture(-1)
    assert_equal [3, 8, 10, 8], animation.frames[2].rect
  end

  def test_a_still_game_is_one_picture
    assert_equal [200], gif("def init = Window.set_size(32, 32)", frames: 120).delays
  end

  def test_many_colours_stay_close_and_a_small_detail_keeps_its_own
    animation = gif(<<~RUBY, "--screenshot", "last.png", frames: 5)
      def init = Window.set_size(64, 64)

      def draw
        64.times { |x| 64.times { |y| Graphics.draw_rect(x, y, 1, 1, [x * 2, y * 2, Time.frame * 9]) } }
        Graphics.draw_rect(5, 5, 1, 1, [255, 0, 255])
      end
    RUBY
    shown = animation.picture(-1)
    errors = shown.flatten.zip(rows_of("last.png").flatten).map { |a, b| (a - b).abs }
    assert_operator errors.max, :<=, 8
    assert_equal [255, 0, 255], shown[5][5]
  end

  def test_a_resized_window_is_fitted_to_the_first_size
    write "run.input", "3 resize 64 64\n"
    animation = gif("def init = Window.set_size(96, 32)\ndef draw = Graphics.clear([9, 200, 9])",
                    "--input", "run.input", frames: 5)
    assert_equal ([[0, 0, 0]] * 32) + ([[9, 200, 9]] * 32) + ([[0, 0, 0]] * 32), animation.picture(-1)[16]
  end

  def test_an_error_ends_a_whole_gif_on_its_screen
    result = play("#{MOVER}def fixed_update(_) = Time.frame > 5 && raise('no')", "--video", "out.gif",
                  "--screenshot", "last.png", frames: 60)
    animation = Animation.new(path("out.gif"))
    assert_equal 1, result.status
    assert_operator animation.delays.last, :>=, 200
    assert_equal rows_of("last.png").last.last, animation.picture(-1).last.last
    assert_nil square_in(animation, -1)
  end

  def test_a_window_is_filmed_with_its_overlays
    write "run.input", "2 key_down f3\n"
    script "def init = Window.set_size(300, 120)\ndef draw = Graphics.clear([255, 255, 255])"
    assert_ran gmr("run", "--frames", 3, "--dt", 0.05, "--input", "run.input", "--video", "new/out.GIF", env: display)
    animation = Animation.new(path("new/out.GIF"))
    assert_equal [255, 255, 255], animation.picture(0)[12][150]
    assert_operator animation.picture(-1)[12][150].max, :<, 80
  end

  def test_a_game_that_draws_nothing_says_so
    result = play("raise 'early'", "--video", "out.gif")
    assert_equal 1, result.status
    assert_includes result.err, "--video out.gif: the game drew no frame"
  end

  def test_a_file_that_cannot_be_made_is_refused_before_the_game_starts
    FileUtils.mkdir_p(path("taken.gif"))
    { "taken.gif" => "taken.gif", "clip" => "needs an ending" }.each do |name, message|
      result = play("puts 'started'", "--video", name)
      assert_equal [2, ""], [result.status, result.out]
      assert_includes result.err, message
    end
  end

  def test_other_formats_need_ffmpeg
    result = film("out.mp4", with_ffmpeg(nil))
    assert_equal 2, result.status
    assert_includes result.err, "needs ffmpeg, and there is none on PATH"
  end

  def test_ffmpeg_gets_sixty_pictures_a_second_and_the_name_as_it_is
    env = with_ffmpeg("File.write('arguments', ARGV.join(\"\\n\")); File.binwrite('pictures', $stdin.read)")
    assert_ran film("-a $b 'é'.mp4", env, frames: 3, dt: 1.0 / 30)
    assert_equal "file:-a $b 'é'.mp4", File.read(path("arguments")).lines.last
    assert_includes File.read(path("arguments")), "96x32"
    pictures = File.binread(path("pictures")).bytes.each_slice(4).each_slice(96 * 32)
    assert_equal([1, 1, 2, 2, 3, 3], pictures.map { |pixels| pixels.index([250, 100, 7, 255]) % 96 })
  end

  def test_a_failing_ffmpeg_is_reported_once
    result = film("out.mp4", with_ffmpeg("warn 'no such codec'; exit 3"), frames: 60)
    assert_equal "no such codec\ngmr: --video out.mp4: ffmpeg failed with status 3\n", result.err
    assert_equal 2, result.status
  end

  def test_a_real_ffmpeg_makes_a_video_of_a_window_with_odd_sides
    skip "ffmpeg is not installed" unless system("ffprobe", "-version", out: File::NULL)
    assert_ran play(MOVER.sub("96, 32", "95, 33"), "--video", "new/out.mp4", frames: 30)
    facts = IO.popen(%W[ffprobe -v error -show_entries stream=width,height,duration -of csv #{path('new/out.mp4')}],
                     &:read)
    assert_equal "stream,96,34,0.500000\n", facts
  end
end
