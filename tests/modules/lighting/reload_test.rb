require_relative "../../support/live_game"

class LightReloadTest < LiveGameTest
  # Each light adds to one channel of a white floor, so one that doubled would show.
  def game(intensity)
    <<~RUBY
      class Cave < Scene
        def init
          lamp([0, 0, 255], 0.25)
        end
      end

      def lamp(color, intensity)
        Light.new(Transform2D.new(x: 32, y: 32), radius: 10_000, color: color, intensity: intensity)
      end

      def init
        Window.set_size(64, 64)
        lamp([255, 0, 0], #{intensity})
        @kept ||= lamp([0, 255, 0], #{intensity})
        @lighting = Lighting.new(ambient: :black)
        SceneManager.load(Cave.new)
      end

      def update(_dt); probe; end

      def draw
        Graphics.clear(:white)
        @lighting.draw
      end
    RUBY
  end

  def test_a_reload_replaces_the_lights_of_init_and_keeps_the_rest
    quarters = "Graphics.capture[32, 32].first(3).map { |level| (level / 64.0).round }"
    script game(0.25)
    launch
    assert_becomes [1, 1, 1], quarters
    2.times { |count| reloading { script "#{game(0.5)}# #{count}" } }
    assert_becomes [2, 1, 1], quarters
    assert_empty err
  end
end
