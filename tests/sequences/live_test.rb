require_relative "../support/live_game"

# What only a whole run shows: reloads, the frame's limit, and a real window.
class LiveSequenceTest < LiveGameTest
  GAME = <<~RUBY.freeze
    class Talk < Scene; end

    class Town < Scene
      def init
        $played = Sequence.start { |s| s.wait_until { $go } && $word = word }
      end
    end

    def init
      SceneManager.load(Town.new)
      Sequence.start do |s|
        $locked = true
        ($answers ||= []) << s.call(Talk.new)
      ensure
        $locked = false
      end
    end

    def update(_dt); probe; end
  RUBY

  def test_a_typewriter_that_the_game_keeps_goes_on_through_a_reload
    source = "def init; $typing ||= Typewriter.new('a' * 9000, speed: 30); end\ndef update(_dt); probe; end\n"
    script source
    launch
    reloading { script "#{source}$reloaded = true" }
    assert_becomes true, "($then ||= $typing.shown; $reloaded && $typing.shown > $then && !$typing.done?)"
  end

  def test_a_reload_restarts_a_sequence_of_init_and_keeps_one_of_play
    script "#{GAME}def word; :old; end"
    launch
    assert_becomes "[Town, Talk]", "SceneManager.stack.map(&:class).inspect"
    2.times { |count| reloading { script "#{GAME}def word; :new; end # #{count}" } }
    assert_becomes ["[Town, Talk]", true], "[SceneManager.stack.map(&:class).inspect, $locked]"
    ask "$go = true; SceneManager.pop(:yes)"
    assert_becomes [[:yes], false, :new], "[$answers, $locked, $word]"
    assert_empty err
  end

  def test_a_kept_block_does_not_keep_the_sequence_that_made_it
    game = <<~RUBY
      class Menu < Scene
        def initialize(&block); @block = block; end
      end

      def init
        SceneManager.load(Scene.new)
        Sequence.start do |s|
          word = "ke" + "pt"
          ($blocks ||= []) << -> { word }
          ($answers ||= []) << s.call(Menu.new { word })
        end
        Sequence.start { |s| ($blocks << -> { s }) && s.wait_until { $go } && $answers << :went }
      end

      def update(_dt); probe; end
    RUBY
    script game
    launch
    assert_becomes 2, "SceneManager.stack.size"
    2.times { |count| reloading { script "#{game}# #{count}" } }
    assert_becomes "[GMR::Scene, Menu]", "SceneManager.stack.map(&:class).inspect"
    ask "GC.start; $go = true; SceneManager.pop(:yes)"
    assert_becomes [%i[went yes], %w[kept] * 3], "[$answers.sort, $blocks.map(&:call).grep(String)]"
    assert_empty err
  end

  def test_the_frames_limit_stops_an_endless_sequence_at_its_line
    result = play(<<~RUBY, frames: 3)
      System.frame_time_limit = 0.2
      Sequence.start do |s|
        s.next_frame
        loop { s.await }
      end
    RUBY
    assert_match(/main\.rb:4.*past its limit/m, result.err)
  end

  def test_a_window_shows_the_old_picture_in_a_transition
    script <<~RUBY
      class Red < Scene; def draw; Graphics.clear([255, 0, 0]); end; end
      Window.set_size(64, 64)
      Time.set_target_fps(0) # so that frames are drawn on the second thread
      SceneManager.load(Red.new)
      def update(_dt)
        probe
        System.screenshot("before.png") if Time.frame == 5
        SceneManager.pop(transition: :fade, duration: 1e6) if Time.frame == 9
        System.screenshot("during.png") if Time.frame == 12
      end
    RUBY
    launch
    assert_becomes true, "Time.frame > 13"
    assert_equal File.binread(path("game/data/before.png")), File.binread(path("game/data/during.png"))
  end
end
