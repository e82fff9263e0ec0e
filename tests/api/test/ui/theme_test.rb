WIDGETS = {
  button: ->(ui, options) { ui.button("A", **options) {} },
  toggle: ->(ui, options) { ui.toggle("A", false, **options) },
  slider: ->(ui, options) { ui.slider("A", 0, **options) },
  select: ->(ui, options) { ui.select("A", 1, among: 1..3, **options) },
  field: ->(ui, options) { ui.field("A", **options) },
  binding: ->(ui, options) { ui.binding("A", :jump, **options) }
}.freeze

# The pixels down one column of a widget at the top left.
def look
  (0...36).step(5).map { |y| pixel(60, y) }
end

WIDGETS.each do |name, declare|
  test "a #{name} looks different when hovered, focused, pressed and disabled" do
    Input.map(:jump, :space)
    disabled = false
    show_ui { |ui| declare.call(ui, { width: 300, disabled: disabled }) }
    looks = [look]
    ["mouse_move 60 18", "mouse_down left", "mouse_move 700 500, mouse_up left"].each do |frame|
      play_input frame
      looks << look
    end
    disabled = true
    step 2
    assert_equal 5, (looks << look).uniq.size
  end
end

test "straight edges are exact and corners are smooth, at any scale" do
  UI.theme.update(button: "#ffffff", radius: 8)
  [600, 200, 77].each do |height|
    Window.ui_height = height
    show_ui { |ui| ui.button("", width: 41, height: 31, margin: 3) }
    across = (0..400).map { |x| pixel(x, 18 * 600 / height)[0] }
    corner = (0..150).flat_map { |x| pixel(x, 5 * 600 / height)[0] }
    assert_equal [0, 255], across.uniq
    assert(corner.any? { |level| level.between?(10, 245) })
  end
end

test "a theme's keys can be read, changed and reset, and a wrong one changes nothing" do
  before = UI.theme.to_h
  UI.theme[:accent] = "#ff0000"
  UI.theme.size = 30
  assert_equal [[255, 0, 0, 255], 30], [UI.theme.accent, UI.theme[:size]]
  assert_refused("theme key :pannel", ":panel") { UI.theme.update(size: 12, pannel: :red) }
  assert_refused(":acent", ":accent") { UI.theme = { acent: :red } }
  assert_refused("size") { UI.theme.size = 0 }
  assert_refused("press_sound", "Sound") { UI.theme.press_sound = "beep.wav" }
  assert_refused("no middle") { UI.theme.panel = { texture: Texture.load("red.png"), border: 500 } }
  show_ui { |ui| ui.label("A") }
  assert_equal 30, UI.find("A").rect.h
  UI.theme = {}
  assert_equal before, UI.theme.to_h
  UI.theme = before
  assert_equal before, UI.theme.to_h
end

test "a style reaches a widget's children, but for its background" do
  show_ui do |ui|
    ui.column(padding: 20, width: 200, style: { background: "#0000ff", accent: "#00ff00" }) do
      ui.bar(0.5, height: 20).bar(2, height: 20, color: "#ff0000").label("A", height: 20, size: 10)
    end
  end
  { [10, 30] => "#0000ff", [90, 30] => "#00ff00", [170, 50] => "#ff0000" }.each { |at, color| assert_pixel color, *at }
  assert_pixel UI.theme.track, 110, 30
end

test "a theme has nine-slices and sounds, which it keeps alive" do
  UI.theme = { button: { texture: Texture.load("green.png"), border: 2 }, press_sound: Audio::Sound.load("beep.wav") }
  GC.start
  show_ui { |ui| ui.button("A", width: 200, autofocus: true, icon: sprite(:red)) {} }
  assert_pixel pixel(20, 18), 180, 18
  assert pixel(20, 18)[1] > 100 && pixel(20, 18)[0] < 60
  refute UI.theme.press_sound.playing?
  tap_keys :enter
  assert UI.theme.press_sound.playing?
end

test "the default size follows the screen" do
  heights = [[320, 180], [800, 600], [3840, 2160]].map do |size|
    Window.ui_height = size[1]
    show_ui { |ui| ui.label("A") }
    UI.find("A").rect.h
  end
  assert_equal [11, 22, 77], heights
end

test "a Text keeps its own look, wraps, and is revealed" do
  text = Text.markup("[#f00]HHHH[/] HHHH", size: 40)
  shown = nil
  show_ui { |ui| ui.label(text, width: text.width - 10, reveal: shown) }
  reds = -> { (0..80).count { |x| pixel(x, 18) == [255, 0, 0, 255] } }
  assert UI.find(text).rect.h >= 80 && reds.call > 0
  shown = 0
  step
  assert_equal 0, reds.call
end

test "a tooltip shows after a moment under the mouse, under a finger, or with the focus" do
  UI.theme.tooltip = "#0000ff"
  show_ui { |ui| ui.button("A", id: :a, anchor: :center, height: 40, tooltip: "Hi   there") {} }
  shown = -> { (370..430).any? { |x| pixel(x, 268) == [0, 0, 255, 255] } }
  ["mouse_move 400 300", "touch_down 0 400 300", "key_down enter"].each do |event|
    UI.focus = :a
    play_input event
    refute shown.call, event
    step 35
    assert shown.call, event
    play_input "touch_up 0, mouse_move 0 0"
  end
end

test "F3 outlines the layout" do
  show_ui { |ui| ui.custom(anchor: :bottom_right, width: 100, height: 100) }
  assert_pixel :black, 700, 550
  tap_keys :f3
  assert UI.outlines?
  refute_equal [0, 0, 0, 255], pixel(700, 550)
  UI.outlines = false
  step
  assert_pixel :black, 700, 550
end
