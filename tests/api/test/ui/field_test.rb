def show_field(text = "", **options)
  @text = text
  show_ui do |ui|
    ui.column(width: 300) do
      ui.field(@text, id: :field, autofocus: true, **options) { |typed| @text = block_given? ? yield(typed) : typed }
      ui.button("Next")
    end
  end
end

def chord(*keys)
  play_input (keys.map { |key| "key_down #{key}" } + keys.map { |key| "key_up #{key}" }).join(", ")
end

def write(text)
  type text
  step
end

test "a field takes typing and its keys from the game, but not F1" do
  seen = []
  on_update { seen << Input.key_pressed << Input.text }
  show_field
  play_input "key_down a, text a, key_up a, key_down space, text \" \", key_up space, key_down f1"
  write "\"[red]%{x}\\"
  assert_equal ["a \"[red]%{x}\\", [:f1]], [@text, seen.compact - [""]]
  assert_equal @text, UI.find(:field).text
end

test "the caret moves and deletes by what a reader sees as one character" do
  show_field("ae\u0301o")
  tap_keys :left, :backspace
  write "X"
  assert_equal "aXo", @text
  tap_keys :home, :delete, :backspace, :end, :delete
  play_input "key_down backspace", "key_repeat backspace", "key_up backspace"
  assert_equal "", @text
end

test "words are selected, cut and pasted" do
  show_field("one two three")
  chord :left_control, :left_shift, :left
  chord :left_control, :x
  assert_equal ["one two ", "three"], [@text, System.clipboard]
  tap_keys :home
  chord :left_super, :v
  chord :left_control, :delete
  assert_equal "three two ", @text
  chord :left_control, :a
  chord :left_control, :c
  write "!"
  assert_equal ["!", "three two "], [@text, System.clipboard]
end

test "a paste becomes one line, and stops at max" do
  show_field("ab", max: 6)
  System.clipboard = "\uFEFF1\r\n2\a\u0301345\n"
  tap_keys :left
  chord :left_shift, :insert
  assert_equal "a1 2\u03013b", @text
  write "x"
  assert_equal "a1 2\u03013b", @text
end

test "a huge paste is cut to the limit" do
  show_field
  System.clipboard = "x" * 5_000_000
  chord :left_control, :v
  assert_equal 4096, @text.size
  assert_refused("max", "4096") { UI.draw { |ui| ui.field("", max: 5000) } }
end

test "the game has the last word on the text, and the caret keeps its place" do
  show_field("AZ") { |typed| typed.upcase.delete("0-9") }
  tap_keys :left
  %w[b 1 c].each { |letter| write letter }
  assert_equal "ABCZ", @text
end

test "the mouse places the caret, drags a selection and double-clicks a word" do
  show_field("one two")
  play_input "mouse_move 2 15, mouse_down left, mouse_up left"
  write ">"
  step 30
  play_input "mouse_move 290 15, mouse_down left, mouse_up left", "mouse_down left, mouse_up left"
  write "2"
  assert_equal ">one 2", @text
  play_input "mouse_move 200 15, mouse_down left", "mouse_move 0 80", "mouse_up left"
  write "all"
  assert_equal "all", @text
end

test "a tap focuses a field, and a click beside it or Escape gives the keys back" do
  show_field(autofocus: false, placeholder: "Name")
  [-> { click 700, 500 }, -> { press :escape }].each do |leave|
    play_input "touch_down 0 #{middle_of('Name')}", "touch_up 0"
    write "a"
    leave.call
    write "b"
    assert_equal [nil, "b"], [UI.focus, Input.text]
  end
  assert_equal "aa", @text
end

test "Enter submits, or else moves on" do
  sent = []
  show_field("hi", on_submit: ->(text) { sent << text })
  tap_keys :enter
  assert_equal [["hi"], :field], [sent, UI.focus]
  show_field
  tap_keys :enter
  assert_equal "Next", UI.focus
end

test "a composition is shown at the caret, and is not the game's until it is finished" do
  show_field("ad")
  tap_keys :left
  play_input "composition \"bc\""
  assert_equal %w[ad abcd], [@text, UI.find(:field).text]
  play_input "composition \"\", text BC"
  assert_equal "aBCd", @text
end

test "a pad spells a name, letter by letter" do
  sent = nil
  show_field(max: 3, on_submit: ->(text) { sent = text })
  tap_pad :a, :dpad_down, :dpad_right, :dpad_right, :dpad_down, :dpad_right, :dpad_left, :dpad_down, :dpad_down
  assert_equal "BCB", @text
  tap_pad :x, :a, :dpad_down
  assert_equal %w[BB Next], [sent, UI.focus]
end

test "a long text is cut at the field's edges" do
  show_field("W" * 80)
  (301..340).each { |x| assert_pixel :black, x, 17 }
end
