# Makes a BrowserTest's Chromium a phone, with fingers. The game must have fixtures/touch_probe.rb.
module Phone
  def become_phone(width, height)
    devtools("Emulation.setDeviceMetricsOverride", width: width, height: height, deviceScaleFactor: 1, mobile: true)
    use_touch_screen
    @fingers = {}
  end

  # The first report of the game's that the block likes, from now on.
  def wait_for_report(what)
    seen = console.size
    report = nil
    wait_until(-> { "#{what}, after #{report} and #{console.grep_v(/\APROBE/)}" }) do
      line = console.drop(seen).grep(/\APROBE /).last
      report = JSON.parse(line.delete_prefix("PROBE ")) if line
      report && (!block_given? || yield(report))
    end
    report
  end

  def wait_for_widget(name)
    wait_for_report(name.inspect) { |report| report["widgets"].key?(name) }["widgets"][name]
  end

  # Puts a finger down, or moves it if it is down.
  def put_finger(point, finger: 0)
    type = @fingers.key?(finger) ? "touchMove" : "touchStart"
    @fingers[finger] = { id: finger, x: point[0], y: point[1] }
    devtools("Input.dispatchTouchEvent", type: type, touchPoints: @fingers.values)
  end

  def lift_fingers
    devtools("Input.dispatchTouchEvent", type: "touchEnd", touchPoints: []) unless @fingers.empty?
    @fingers.clear
    wait_frames(3)
  end

  def tap_on(*names)
    names.each do |name|
      put_finger wait_for_widget(name)
      lift_fingers
    end
  end

  # Holds one of the on-screen controls, `x` and `y` away from its middle.
  def hold(control, x = 0, y = 0, finger: 0)
    left, top = wait_for_report(control) { |report| report["controls"].key?(control) }["controls"][control]
    put_finger [left, top], finger: finger unless @fingers.key?(finger)
    put_finger [left + x, top + y], finger: finger
  end
end
