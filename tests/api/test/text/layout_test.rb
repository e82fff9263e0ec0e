setup { @boxes = Font.load("fonts/boxes.ttf") }

# "W" is 10 wide, and "A", "V", a space and a missing glyph 5.
def boxed(string, **style)
  Text.new(string, size: 10, font: @boxes, **style)
end

def carets(text)
  (0..text.length).map { |index| text.caret(index).x }
end

test "a text has a size, lines and its string" do
  text = boxed("WW W\r\n\nW")
  assert_values [35, 30, 7], [text.width, text.height, text.length]
  assert_equal ["WW W", "", "W"], text.lines
  assert_equal "WW W\r\n\nW", text.to_s
  assert_equal '#<Text "W">', boxed("W").dup.inspect
  assert_values [0, 10, 0, [""]], boxed("").then { |empty| [empty.width, empty.height, empty.length, empty.lines] }
  assert_near 25, boxed("W\nW", line_spacing: 1.5).height
  assert_near Graphics.measure_text("Default", 20), Text.new("Default").width
end

test "a text keeps its own copy of the string" do
  string = +"W"
  text = boxed(string)
  string << "W"
  text.to_s << "W"
  assert_equal "W", text.to_s
end

test "length counts grapheme clusters" do
  strings = ["e\u0301", "\u{1F468}\u200D\u{1F469}\u200D\u{1F467}", "\u{1F1EF}\u{1F1F5}", "\r\n", "\u1112\u1161\u11AB"]
  assert_equal([1] * 5, strings.map { |string| Text.new(string).length })
end

test "lines break by Unicode's rules" do
  assert_equal %w[WW- WW], boxed("WW-WW", wrap: 40).lines
  assert_equal ["W", "W\u00A0W"], boxed("W W\u00A0W", wrap: 30).lines
  assert_equal %w[あい う。え お], boxed("あいう。えお", wrap: 17).lines
  assert_equal %w[あ いっ], boxed("あいっ", wrap: 12).lines
  assert_equal ["W あい", "う"], boxed("W あいう", wrap: 26).lines
  assert_equal %w[W W], boxed("W\u2028W").lines
  ["\u200B", "\u3000", "\u2003", "\u2009", "\t"].each do |space|
    assert_equal %w[WW WW], boxed("WW#{space}WW", wrap: 35).lines
  end
end

test "a cluster is never split, however narrow the wrap" do
  assert_equal %W[e\u0301 e\u0301], Text.new("e\u0301e\u0301", wrap: 1).lines
end

test "a soft hyphen shows only where a line breaks" do
  width = ->(string, **style) { Text.new(string, **style).width }
  assert_near width.call("mmmm"), width.call("mm\u00ADmm")
  assert_near width.call("mm-"), width.call("mm\u00ADmm", wrap: width.call("mmm"))
end

test "spaces at the end count as far as the wrap, and kerning does not cross a break" do
  assert_near 25, boxed("W   ").width
  assert_near 20, boxed("W      ", wrap: 22).width
  assert_equal ["W      "], boxed("W      ", wrap: 22).lines
  assert_near 5, boxed("AV", wrap: 6).width
end

test "neither an indent nor an unseen mark makes a line too wide, or adds one" do
  assert_near 10, boxed("      W", wrap: 22).width
  assert_equal 1, boxed("\uFEFFW\u2060", wrap: 1).lines.size
end

test "carets stand before each cluster, and at the end" do
  text = boxed("WW W\nW", wrap: 25)
  places = (0..6).map { |index| text.caret(index) }
  assert_values [[0, 0], [10, 0], [20, 0], [0, 10], [10, 10], [0, 20], [10, 20]].map { |xy| xy + [0, 10] }, places
  assert_equal((0..6).to_a, places.map { |rect| text.index_at([rect.x + 1, rect.y + 5]) })
  assert_equal([0, 1, 2, 6], [[-9, -9], [6, 5], [1e300, 5], [99, 99]].map { |point| text.index_at(point) })
  assert_values [-5, 5], carets(boxed("W", align: :center))
  assert_refused("7", "0..6") { text.caret(7) }
  assert_refused("-1") { text.caret(-1) }
end

test "right-to-left text runs from the right, with numbers and Latin inside it from the left" do
  assert_values [15, 10, 5, 0], carets(boxed("אבג"))
  assert_values [0, 10, 25, 20, 25, 30, 40], carets(boxed("W אב W"))
  assert_values [30, 25, 0, 10, 20], carets(boxed("א WW"))
  assert_equal 0, boxed("אבג").index_at([14, 5])
end

test "each paragraph starts at its own side, unless it is aligned or given a direction" do
  assert_values [100, 95, 0, 10], carets(boxed("א\nW", wrap: 100))
  assert_values [20, 15, 0, 10, 20], carets(boxed("א\nWW"))
  assert_values [5, 0], carets(boxed("א", wrap: 100, align: :left))
  assert_values [90, 90, 85], carets(boxed("W☃", wrap: 100, direction: :rtl))
  assert_values [5, 5, 10], carets(boxed("א☃", wrap: 100, direction: :ltr))
  assert_values [100], carets(boxed("", wrap: 100, direction: :rtl))
end

test "right-to-left lines wrap in reading order" do
  text = boxed("אבג דה", wrap: 20)
  assert_equal %w[אבג דה], text.lines
  assert_values [20, 15, 10, 5, 20, 15, 10], carets(text)
end

test "bad styles are refused where they are given" do
  assert_refused("size") { Text.new("a", size: -1) }
  assert_refused("wrap") { Text.new("a", wrap: 0) }
  assert_refused("line_spacing") { Text.new("a", line_spacing: 0) }
  assert_refused("outline", "size") { Text.new("a", outline: 21) }
  assert_refused("direction") { Text.new("a", direction: :up) }
  assert_refused("colour", "color") { Text.new("a", colour: :red) }
  assert_refused("String") { Text.new(nil) }
  assert_refused("limit", "4 MB") { Text.new("a" * ((4 << 20) + 1)) }
end
