class MenuScene < Scene
  transparent
  attr_reader :pressed

  def initialize(*names)
    super()
    @names = names
    @pressed = []
  end

  def draw
    UI.draw do |ui|
      ui.column(anchor: @names.size > 2 ? :top_left : :center, autofocus: true) do
        @names.each { |name| ui.button(name) { choose(name) } }
      end
    end
  end

  def choose(name)
    @pressed << name
    Timer.after(0.1) { @pressed << :rang } if name == "Wait"
    SceneManager.pop if name == "Close"
  end
end

# What the game has seen go down since this was called.
def watch_game
  seen = []
  on_update do
    while (key = Input.key_pressed) do seen << key end
    seen << Input.text unless Input.text.empty?
    %i[left right].each { |button| seen << :"mouse_#{button}" if Input.mouse_pressed?(button) }
    %i[a b dpad_down left_stick_down].each { |button| seen << button if Input.gamepad_pressed?(button) }
    seen << :wheel if Input.mouse_wheel != 0
  end
  seen
end

def show_menu(**first)
  pressed = []
  show_ui do |ui|
    ui.column(width: 100) do
      %i[a b c d].each do |id|
        ui.button(id, id: id, height: 40, disabled: id == :b, **(id == :a ? first : {})) { pressed << id }
      end
    end
  end
  pressed
end

def focus_after(*keys)
  keys.map do |key|
    tap_keys key
    UI.focus
  end
end

test "with no focus, every key and button is the game's" do
  seen = watch_game
  pressed = show_menu
  tap_keys :down, :tab, :enter
  tap_pad :a
  assert_equal [%i[down tab enter a], [], nil], [seen, pressed, UI.focus]
end

test "the UI takes only the keys that it acts on" do
  seen = watch_game
  pressed = show_menu(autofocus: true)
  assert_equal %i[c d a d d a], focus_after(:down, :down, :down, :up, :left, :tab)
  play_input "key_down left_shift, key_down tab, key_up tab, key_up left_shift"
  play_input "key_down space, text \" \", key_repeat space, key_up space"
  play_input "key_down left_alt, key_down enter, key_up enter, key_up left_alt"
  tap_keys :escape, :w
  tap_pad :a, :b
  assert_equal %i[d d], pressed
  assert_equal %i[left left_shift left_alt enter escape w b], seen
  assert UI.find(:d).focused? && UI.find(:b).disabled?
end

test "a stick moves the focus once, and repeats while it is held" do
  seen = watch_game
  show_menu(autofocus: true)
  play_input "pad_axis left_y 0.6", "pad_axis left_y 0.9"
  assert_equal [:c, 0], [UI.focus, Input.gamepad_axis(:left_y)]
  step 120
  assert_equal :d, UI.focus, "a repeat stops at the end"
  play_input "pad_axis left_y 0"
  assert_empty seen
end

test "arrows move by the layout" do
  show_ui do |ui|
    ui.column do
      ui.grid(columns: 3) { 8.times { |i| ui.button(i, id: i, autofocus: i == 0) } }
      ui.button("Done", id: :done)
    end
  end
  assert_equal [1, 4, 5, 7, :done, 7, 6, 7], focus_after(:right, :down, :right, :down, :down, :up, :left, :left)
end

test "a click is the UI's on a widget or a panel, and the game's through a label" do
  seen = watch_game
  pressed = []
  show_ui do |ui|
    ui.label("Score", anchor: :top_right)
    ui.panel(id: :panel, width: 300, height: 300) { ui.button("Off", disabled: true) { pressed << :off } }
    ui.button("On", anchor: :bottom) { pressed << :on }
    ui.column(id: :card, anchor: :right, on_click: -> { pressed << :card }) { ui.label("Card") }
  end
  ["Off", :panel, "Card", "On"].each { |name| click name }
  play_input "mouse_down right, mouse_up right, mouse_wheel 1"
  assert_equal [[], %i[card on], "On", true], [seen, pressed, UI.focus, UI.hovered?]
  click "Score"
  step
  assert_equal [[:mouse_left], nil, false], [seen, UI.focus, UI.hovered?]
end

test "a press that is let go elsewhere does nothing, and two fingers press two buttons" do
  pressed = show_menu
  play_input "mouse_move 50 20, mouse_down left", "mouse_move 50 100", "mouse_up left"
  play_input "touch_down 0 50 20", "focus_lost", "touch_up 0"
  assert_empty pressed
  play_input "touch_down 0 50 100, touch_down 1 50 140", "touch_up 1", "touch_up 0"
  assert_equal [%i[d c], []], [pressed, Input.touches]
end

test "a click beside a menu leaves the pad its focus" do
  show_menu(autofocus: true)
  click 700, 500
  step
  assert_equal :a, UI.focus
  UI.focus = nil
  step 2
  assert_nil UI.focus
end

test "the focus can be given to a widget that is yet to be drawn" do
  UI.focus = :d
  assert_equal :d, UI.focus
  show_menu(autofocus: true)
  assert UI.find(:d).focused?
  UI.focus = "c"
  assert_equal :c, UI.find("c").id
  assert_equal :c, UI.focus
  UI.focus = :nowhere
  assert_output(/UI.focus = :nowhere/) { step 2 }
  assert_equal :c, UI.focus
end

test "when its widget goes, the focus passes to a neighbour, or back to where it was" do
  items = %i[x y z]
  asking = false
  show_ui do |ui|
    ui.column { items.each { |id| ui.button(id, id: id, autofocus: id == :x) { asking = true } } }
    ui.panel(anchor: :center) { ui.button("No", autofocus: true) { asking = false } } if asking
  end
  assert_equal [:z, "No", :z], focus_after(:up, :enter, :enter)
  items.pop
  step
  assert_equal :y, UI.focus
  draw_frame {}
  assert_nil UI.focus
end

test "a label that comes and goes does not move the focus" do
  warning = false
  show_ui do |ui|
    ui.column do
      ui.label("Careful") if warning
      ui.button("One", autofocus: true).button("Two")
    end
  end
  tap_keys :down
  warning = true
  step
  assert_equal "Two", UI.focus
end

test "a covered scene's UI takes nothing, and has its focus again afterwards" do
  seen = watch_game
  SceneManager.push(below = MenuScene.new("One", "Two", "Three"))
  step
  tap_keys :down
  SceneManager.push(above = MenuScene.new("Close"))
  step
  assert_raises(AssertionFailed) { click "One" }
  play_input "mouse_move #{middle_of('One')}, mouse_down left, mouse_up left"
  2.times { click "Close" }
  step
  assert_equal [[], ["Close"], [:mouse_left]], [below.pressed, above.pressed, seen]
  assert_equal [below, "Two"], [SceneManager.current, UI.focus]
end

test "a block runs before update, in its scene, and while time is stopped" do
  SceneManager.push(menu = MenuScene.new("Wait"))
  Time.scale = 0
  step
  early = nil
  on_update { early ||= menu.pressed.dup }
  tap_keys :enter
  assert_equal ["Wait"], early
  Time.scale = 1
  SceneManager.push(Scene.new)
  step 20
  assert_equal ["Wait"], menu.pressed
  SceneManager.pop
  step 20
  assert_equal ["Wait", :rang], menu.pressed
end

test "an error in draw takes the UI off the screen, and keeps its focus" do
  broken = false
  show_ui { |ui| ui.column { ui.button("One", autofocus: true).then { broken ? raise("oops") : ui.button("Two") } } }
  tap_keys :down
  broken = true
  assert_refused("oops") { step }
  broken = false
  step
  assert_equal "Two", UI.focus
end

test "a block that raises does not run again" do
  show_ui { |ui| ui.button("Boom", id: :boom) { raise "boom" } }
  click "Boom"
  assert_refused("boom") { step }
  step
  assert_equal :boom, UI.focus
end

test "steps within one frame add up, and a slider's values are tidy" do
  got = []
  show_ui do |ui|
    ui.column do
      ui.slider("Tenths", 0, step: 0.1, autofocus: true) { |value| got << value }
      ui.slider("Whole", 4, range: 0...10, step: 3) { |value| got << value }
      ui.toggle("Sound", false) { |on| got << on }
      ui.select("Size", :huge, among: %i[small large]) { |size| got << size }
    end
  end
  [[:right, 3], [:down, 1], [:right, 3], [:down, 1], [:enter, 2], [:down, 1], [:left, 3]].each do |key, times|
    play_input (["key_down #{key}, key_up #{key}"] * times).join(", ")
  end
  assert_equal "[0.1, 0.2, 0.3, 6, 9, true, false, :large, :small, :large]", got.inspect
  assert_equal "huge", UI.find("Size").value_text
end

test "click says what is on the screen when it finds nothing" do
  show_ui { |ui| ui.button("Play") }
  assert_includes assert_raises(AssertionFailed) { click "Plya" }.message, 'did you mean "Play"'
end

test "what is not focusable is clicked, and leaves the keys to the game" do
  clicks = 0
  show_ui do |ui|
    ui.row(focusable: false, autofocus: true) { ui.button("Bag") { clicks += 1 } }
    ui.button("Map", anchor: :bottom_left)
  end
  click "Bag"
  step 2
  assert_equal [1, nil], [clicks, UI.focus]
  play_input "key_down enter"
  assert Input.key_down?(:enter)
  UI.focus = "Map"
  tap_keys :up, :tab
  assert_equal "Map", UI.focus
end

test "Escape and B call the on_cancel around the focus, or else the topmost, and the game does not see them" do
  calls = []
  show_ui do |ui|
    ui.column(on_cancel: -> { calls << :outer }) do
      ui.field("", id: :name)
      ui.row(on_cancel: -> { calls << :inner }) { ui.button("Yes") }
      ui.row(on_cancel: -> { calls << :disabled }, disabled: true)
      ui.button("No")
    end
  end
  play_input "key_down escape"
  refute Input.key_down?(:escape)
  play_input "key_up escape"
  UI.focus = "No"
  tap_pad :b
  UI.focus = :name
  tap_keys :escape
  assert_equal [%i[inner outer], nil], [calls, UI.focus]
  SceneManager.load(Class.new(Scene) { define_method(:draw) { UI.draw { |ui| ui.row(on_cancel: -> { flunk }) } } }.new)
  draw_frame { nil }
  SceneManager.push(Scene.new)
  play_input "key_down escape"
  assert Input.key_down?(:escape)
end
