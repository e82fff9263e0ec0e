require_relative "../support/live_game"

class ReloadThingsTest < LiveGameTest
  GAME = <<~RUBY.freeze
    input { |i| i.jump :space }
    input_context(:menu) { |i| i.confirm :enter }
    $heard ||= []

    class Listener
      def initialize(name)
        Input.on(:jump) { $heard << name }
        Timer.every(1000) { @rang = true }
        @area = Area.new(Transform2D.new, Circle.new(0, 0, 1))
        @area.on_enter { @touched = true }
      end
    end

    class Play < Scene
      attr_reader :reloads
      def init; Input.on(:jump) { $heard << :scene }; end
      def reloaded; @reloads = (@reloads || 0) + 1; end
    end

    Input.on(:jump) { $heard << :top_level }

    def init
      @replaced = Listener.new(:replaced)
      @kept ||= Listener.new(:kept)
      Input.on(:jump) { $heard << :init }
      Area.new(Transform2D.new, Circle.new(0, 0, 1))
      Area.new(Transform2D.new(y: 9), Rect.new(-5, 0, 10, 1), solid: true)
      @crate ||= Body.new(Area.new(Transform2D.new(y: 8), Rect.new(0, 0, 1, 1)))
      Physics.gravity = [0, 30]
      @stored ||= Area.new(Transform2D.new, Circle.new(0, 0, 1))
      Audio::Music.load("calm.wav", loop: true).play
      SceneManager.load(Play.new)
      Input.push_context(:menu)
    end

    def update(_dt)
      probe
    end
  RUBY

  def test_nothing_doubles_and_nothing_kept_stops
    copy_assets
    script GAME
    launch
    ask "@scene = SceneManager.current; Input.on(:jump) { $heard << :play }; Listener.new(:spawned)"
    areas = ask("System.stats[:areas]")
    ask '@song = Audio::Music.load("calm.wav"); @song.pause; @song.seek(1.5); @song.resume; @song.pause'
    5.times { |count| reloading { script "#{GAME}# #{count}" } }

    press "space"
    assert_becomes %i[init kept play replaced scene spawned top_level], "$heard.sort"
    assert_equal areas, ask("System.stats[:areas]")
    assert_equal "[true, true]", ask("[SceneManager.current.equal?(@scene), @scene.reloads >= 5]")
    assert_equal "false", ask("Input.pop_context; Input.current_context == :menu")
    assert_empty err
  end

  def test_music_does_not_restart
    copy_assets
    script GAME
    launch "--dt", 0.0001
    ask '@song = Audio::Music.load("calm.wav"); @song.seek(0.5)'
    reloading { script "#{GAME}# again" }
    assert_equal "true", ask("@song.playing? && @song.position >= 0.5")
  end

  def test_memory_stays_flat
    copy_assets
    script GAME
    launch
    live = "GC.start; [ObjectSpace.count_objects.then { |all| all[:TOTAL] - all[:FREE] }, System.stats[:transforms]]"
    counts = [3, 20].map do |reloads|
      reloads.times { |count| reloading { script "#{GAME}# #{reloads} #{count}" } }
      ask(live).scan(/\d+/).map(&:to_i)
    end
    assert_in_delta counts[0][0], counts[1][0], 10
    assert_equal counts[0][1], counts[1][1]
  end
end
