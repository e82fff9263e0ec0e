require_relative "../../support/live_game"

class WindowTest < LiveGameTest
  def test_a_window_fits_the_screen_and_keeps_its_points
    script "def init = Window.set_size(960, 540)\ndef update(_dt) = probe"
    display.merge!("SDL_VIDEO_X11_SCALING_FACTOR" => "1.75")
    launch
    assert_becomes [960, 540], "[Window.width, Window.height]"
    geometry = IO.popen(display, %w[xdotool search --sync --onlyvisible --name gmr getwindowgeometry], &:read)
    assert_includes geometry, "1024x576"
    xdotool "mousemove", 256, 384
    assert_becomes [240, 270], "[Input.mouse_x.round, Input.mouse_y.round]"
  end

  def test_a_restart_has_a_new_window_and_the_mouse_where_it_rests
    script "def update(_dt) = probe"
    launch
    state = "[Window.width, Window.height, Window.fullscreen?, Window.cursor_visible?, Input.mouse_x > 0]"
    ask "Window.set_size(640, 480).set_title('gmr, changed').cursor_visible = false"
    xdotool "mousemove", 400, 300
    assert_becomes [640, 480, false, false, true], state
    ask "Window.fullscreen = true"
    press "F5"
    assert_becomes [800, 600, false, true, true], state
    refute system(display, "xdotool", "search", "--name", "changed")
  end

  def test_the_draw_thread_can_be_turned_off
    script "Time.set_target_fps(0)\ndef update(_dt) = probe"
    threads = %w[1 0].map do |setting|
      display.merge!("GMR_DRAW_THREAD" => setting)
      launch
      assert_becomes true, "Time.frame > 10"
      count = Dir.children("/proc/#{@pid}/task").size
      ask "System.quit"
      assert_equal 0, exit_status
      count
    end
    assert_operator threads.first, :>, threads.last
  end
end
