require_relative "../../support/live_game"

# An uncapped game's frames are drawn on a second thread, while it goes on using the GPU itself.
class DrawAheadTest < LiveGameTest
  def test_frames_reach_the_window_while_textures_come_and_go
    copy_assets
    script <<~RUBY
      Time.set_target_fps(0)
      def update(_dt)
        probe
        GC.start if Time.frame % 7 == 0
        @image = Texture.load(Time.frame % 10 < 5 ? "red.png" : "green.png") if Time.frame % 5 == 0
        Window.set_virtual_resolution(400 + (Time.frame % 3), 300) if Time.frame % 20 == 0
      end

      def draw
        Graphics.clear(@color || :black)
        @image&.draw(0, 0)
        Graphics.draw_text(Time.frame.to_s, 0, 30, 10 + (Time.frame / 9 % 30))
      end
    RUBY
    FileUtils.mkdir_p(path("screen"))
    display("-fbdir", path("screen"))
    launch
    assert_becomes [true, 1], "[Time.frame > 100, System.stats[:draw_calls]]"
    ask '@color = "#123456"'
    pixel = "\x56\x34\x12".b
    wait_until("the colour in the window") { File.binread(path("screen/Xvfb_screen0")).scan(pixel).size > 100_000 }
    assert_becomes [18, 52, 86, 255], "Graphics.capture[200, 200]"
    ask "System.quit"
    assert_equal [0, ""], [exit_status, err]
  end

  def test_a_capture_is_the_frame_before_whichever_thread_drew_it
    script <<~RUBY
      Time.set_target_fps(0)
      def update(_dt)
        if Time.frame % 5 == 0 && Graphics.capture[5, 5].first != @drawn
          raise "frame \#{Time.frame} captured \#{Graphics.capture[5, 5]}"
        end

        System.quit if Time.frame == 60
      end

      def draw
        Graphics.clear([@drawn = Time.frame, 0, 0])
      end
    RUBY
    launch
    assert_equal [0, ""], [exit_status, err]
  end
end
