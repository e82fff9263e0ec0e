module ConsoleTyping
  def type(text)
    send_input "text #{text.inspect}"
  end

  # The lines that an entry adds to the console, after its own echo.
  def enter(text = nil)
    Console.clear
    type text if text
    press :enter
    step
    lines.drop(1)
  end

  def lines
    Array.new(Internal::Terminal.line_count) { |i| Internal::Terminal.line(i) }
  end
end
TestCase.include(ConsoleTyping)

setup { Console.show }

test "the backtick toggles it, and types nothing" do
  Console.hide
  hold :grave
  type "`"
  release :grave
  step
  assert Console.open?
  assert_equal ["=> 2"], enter("1 + 1")
  press :escape
  step
  refute Console.open?
end

test "it takes the keyboard, and lets go of held keys" do
  Console.hide
  hold :right
  step
  Console.toggle
  hold :space
  step
  assert_equal [false, false], [Input.key_down?(:right), Input.key_down?(:space)]
end

test "Ruby runs on the main object, and local variables last" do
  enter "@score = gain = 5"
  assert_equal ["=> 10"], enter("@score + gain")
  assert_equal 5, game.instance_variable_get(:@score)
  enter "def draw; @drawn = true; end"
  assert game.instance_variable_get(:@drawn)
  refute_respond_to nil, :draw
end

test "an error is shown and stops nothing" do
  assert_equal ["uninitialized constant Sprit (NameError)", "Did you mean Sprite?"], enter("Sprit")
  assert_includes enter("1 +* )").first, "SyntaxError"
end

test "only what more text could mend is unfinished" do
  ["def f", "[1,", "{ a: ", "'a", "x = <<A", "1 +", "if x", "a.", "/a", "%w[a", "f do |a|"].each do |entry|
    assert Internal::Terminal.unfinished?(entry), entry
  end
  ["1", "1 1", "end", "puts(1 2", "{ a: 1 2"].each do |entry|
    refute Internal::Terminal.unfinished?(entry), entry
  end
end

test "an unfinished entry goes on to the next line" do
  assert_empty enter("[1, 2].map do |n|")
  assert_empty enter("n * 2")
  assert_equal "=> [2, 4]", enter("end").last
end

test "history, editing and completion" do
  enter "12"
  enter "34"
  press :up, :up, :left, :backspace
  type "9"
  assert_equal ["=> 92"], enter

  type "Mathf.deg_t"
  press :tab
  assert_equal ["=> 0.0"], enter("(0)")
end

test "commands get their words, and Ruby can be refused" do
  Console.register_command("give", "Gives an item") { |words| "gave #{words.join('+')}" }
  assert_equal ["gave sword+2"], enter("give sword 2")
  assert_includes enter("help"), "give  -  Gives an item"
  Console.allow_ruby_eval(false)
  refute Console.ruby_eval_allowed?
  assert_equal ["There is no command giev. Did you mean give?"], enter("giev")
  Console.unregister_command("give")
  assert_includes enter("give").first, "no command"
end

test "it is drawn over the game, in its own style, and scrolls" do
  Console.enable(height: 100, background: :blue, font_size: 20, line_height: 24, padding: 4)
  30.times { |i| Console.println(i == 0 ? "M" * 40 : "") }
  draw_frame { Graphics.clear(:red) }
  assert_pixel :blue, 700, 95
  assert_pixel :red, 700, 105
  ink = -> { (50..70).count { |y| pixel(300, y)[0] > 0 } }
  assert_equal 0, ink.call
  press(*[:page_up] * 5)
  step
  assert_operator ink.call, :>, 0
  assert_refused("hieght", "height") { Console.enable(hieght: 1) }
end

test "a disabled console stays shut, and the key can be changed" do
  Console.disable.show
  assert_equal [false, false], [Console.enabled?, Console.open?]
  Console.enable.set_toggle_key(:f1)
  press :grave, :f1
  step
  assert Console.open?
  assert Input.key_pressed?(:grave)
end

test "F3 shows the inspector and the areas" do
  Console.hide
  press :f3
  draw_frame { Graphics.clear(:white) }
  assert Debug.draw_areas
  assert_operator pixel(790, 12)[0], :<, 80
  press :f3
  step
  refute Debug.draw_areas?
  assert_pixel :white, 790, 12
end

test "Ctrl+V pastes at the cursor, and runs nothing" do
  System.clipboard = "[1,\r\n\t2]\n"
  type ".sum"
  press :home, :ctrl, :v
  step
  assert_equal "=> 3", enter.last
end

test "a composition is not part of the entry" do
  type "1"
  send_input "composition 2"
  step
  assert_equal ["=> 1"], enter
end
