test "a frame runs its parts in order" do
  seen = []
  Input.map(:jump, :space)
  Input.on(:jump) { seen << :input }
  %i[fixed_update update draw].each do |hook|
    game.define_singleton_method(hook) { |*| seen << hook }
  end
  Timer.after(0) { seen << :timer }
  press :space
  step
  assert_equal %i[input fixed_update update timer draw], seen
end

test "time is capped, scaled and counted" do
  step 2
  assert_near [1 / 60.0, 2 / 60.0, 2, 60], [Time.delta, Time.elapsed, Time.frame, Time.fps]
  step 1, dt: 3
  assert_equal Time.max_delta, Time.delta
  Time.max_delta = 1
  Time.scale = 0.5
  step 1, dt: 0.5
  assert_equal [0.25, 0.5], [Time.delta, Time.scale]
  assert_refused("negative") { Time.scale = -1 }
  assert_same Time, GMR::Time.set_target_fps(30)
end

test "fixed steps keep pace with game time" do
  steps = []
  game.define_singleton_method(:fixed_update) { |seconds| steps << seconds }
  step 120
  assert_equal 120, steps.size
  steps.clear
  Time.fixed_step = 0.01
  step 4, dt: 0.025
  assert_equal [Time.fixed_step] * 10, steps
end

test "System describes the run" do
  assert_includes %w[linux windows macos web], System.platform
  assert_equal [false, false, nil], [System.in_error_state?, System.reloading?, System.last_error]
  [System.gpu_vendor, System.gpu_renderer, System.gl_version, System.glsl_version].each { |text| refute_empty text }
  refute_same System.stats, System.stats
end

test "a screenshot is saved in the data root once the frame is drawn" do
  System.screenshot("shots/one.png")
  refute File.exist?("shots/one.png")
  step
  assert_equal "PNG", File.read_bytes("shots/one.png").byteslice(1, 3)
  assert_refused("..") { System.screenshot("../one.png") }
end

test "including GMR changes nothing" do
  player = Class.new { include GMR }
  assert_equal [Object, GMR], player.ancestors & [Object, GMR]
  assert_same Graphics::Camera, Camera2D
end

test "output goes through $stdout and $stderr" do
  assert_output("1\na\nb\n\nx:y\n007oops\n") do
    puts 1, %W[a b\n]
    puts
    print "x"
    p :y
    printf("%03d", 7)
    warn "oops"
  end
end

test "the heap has a limit, and reaching it can be rescued" do
  System.heap_limit = 32 << 20
  error = assert_raises(NoMemoryError) { "x" * System.heap_limit }
  assert_includes error.message, "limit"
end

test "System tells how the game is run, and quit lets the frame finish" do
  assert_equal ["debug", false], [System.build_type, System.compiled_scripts?]
  assert_settable System, frame_time_limit: 90
  drawn = false
  on_update { System.quit }
  draw_frame { drawn = true }
  assert drawn
end
