test "setters chain, and a resize is told once" do
  sizes = []
  game.define_singleton_method(:on_resize) { |w, h| sizes << [w, h] }
  assert_same Window, Window.set_size(400, 200).set_title("Zoë").set_filter_point
  assert_equal [400, 200], [Window.width, Window.height]
  step 2
  send_input "resize 300 100"
  step
  assert_equal [[400, 200], [300, 100]], sizes
  assert_refused("limit") { Window.set_size(100_000, 10) }
  assert_refused("width") { Window.set_virtual_resolution(0, 10) }
end

test "a virtual resolution is letterboxed" do
  Window.set_virtual_resolution(320, 180)
  draw_frame do
    Graphics.clear(:blue)
    Graphics.draw_rect(0, 0, 2, 2, :red)
  end
  assert_equal [320, 180, 800, 600, true],
               [Window.width, Window.height, Window.actual_width, Window.actual_height, Window.virtual_resolution?]
  [[:black, 2, 74], [:red, 4, 79], [:blue, 5, 79], [:blue, 799, 524],
   [:black, 799, 525]].each { |probe| assert_pixel(*probe) }

  Window.set_virtual_resolution(320, 180, integer: true)
  step
  [[:black, 79, 120], [:red, 80, 120], [:blue, 84, 120]].each { |probe| assert_pixel(*probe) }
  Window.clear_virtual_resolution
  step
  assert_pixel :red, 1, 1
end

test "the filter smooths what is scaled" do
  s = sprite(:halves, scale_x: 10)
  draw_frame { s.draw }
  assert_pixel :red, 119, 5
  Window.set_filter_bilinear
  step
  assert_pixel [140, 0, 115], 119, 5
end

test "ui_height scales drawing outside a camera, and the mouse" do
  Window.ui_height = 300
  camera = test_camera
  send_input "mouse_move 400 300"
  draw_frame { Graphics.draw_rect(10, 10, 10, 10, :red) }
  assert_pixel :red, 39, 39
  assert_near [400, 300, 200, 150], [Window.ui_width, Window.ui_height, Input.mouse_x, Input.mouse_y]
  assert_near [0, 0], camera.screen_to_world([Input.mouse_x, Input.mouse_y])
end

test "fullscreen, the cursor, focus and monitors" do
  assert_equal [false, true, true], [Window.fullscreen?, Window.cursor_visible?, Window.focused?]
  Window.toggle_fullscreen
  Window.cursor_visible = false
  send_input "focus_lost"
  step
  assert_equal [true, false, false], [Window.fullscreen?, Window.cursor_visible?, Window.focused?]
  Window.fullscreen = false
  refute Window.fullscreen?
  sizes = [Window.monitor_width(0), Window.monitor_height(0), Window.monitor_refresh_rate(0)]
  assert sizes.all?(&:positive?)
  assert_kind_of String, Window.monitor_name(0)
  assert_refused("monitor") { Window.monitor_width(Window.monitor_count) }
end

test "ui_short_side holds as the screen changes its shape, until ui_height is set" do
  seen = nil
  game.define_singleton_method(:on_resize) { |_width, _height| seen = [Window.ui_width, Window.ui_height] }
  Window.ui_short_side = 300
  assert_equal [400, 300, 300], [Window.ui_width, Window.ui_height, Window.ui_short_side]
  send_input "resize 150 400"
  step
  assert_equal [300, 800], seen.map(&:round)
  Window.set_virtual_resolution(100, 200)
  assert_equal 600, Window.ui_height.round
  assert_refused("ui_short_side") { Window.ui_short_side = 0 }
  Window.clear_virtual_resolution.set_size(200, 100)
  assert_equal 600, Window.ui_width.round
  Window.ui_height = 50
  Window.set_size(100, 200)
  assert_equal 50, Window.ui_height
  Window.ui_short_side = nil
  assert_equal 100, Window.ui_short_side
end
