setup { @boxes = Font.load("fonts/boxes.ttf") }

# "W" is 20 wide and 16 high.
def marked(source, **style)
  Text.markup(source, font: @boxes, **style)
end

# The first pixel at or below the top that is not black, in a column.
def top_of(x)
  (0..60).find { |y| pixel(x, y).first(3) != [0, 0, 0] }
end

test "colours nest, and the text's own is for the rest" do
  text = marked("W[red]W[#00f]W[/]W[/]W", color: "#0f0")
  draw_frame { text.draw(0, 0) }
  ["#0f0", :red, "#00f", :red, "#0f0"].each_with_index { |color, index| assert_pixel color, 10 + (index * 20), 8 }
  assert_equal "WWWWW", text.to_s
  assert_near marked("AV").width, marked("A[red]V").width
end

test "a colour given to draw replaces the text's, and its alpha fades everything" do
  text = marked("W[#f00]W[/]")
  draw_frame { text.draw(Vec2.new(0, 0), color: [0, 255, 0, 128]) }
  assert_pixel [0, 128, 0], 10, 8
  assert_pixel [128, 0, 0], 30, 8
end

test "a value is plain text" do
  text = Text.markup("[b]%{name}[/b] %{n}% [[%{s}]", values: { name: "[red]%{n}", n: 5, "s" => :ok })
  assert_equal "[red]%{n} 5% [ok]", text.to_s
  assert_refused("nmae", "name") { Text.markup("%{nmae}", values: { name: "Ana" }) }
  assert_refused("value", "name") { Text.markup("%{name}") }
end

test "a value's to_s may change the source and collect garbage" do
  source = +"%{a} and [gold]more[/]"
  value = Object.new
  value.define_singleton_method(:to_s) { "one".tap { source.replace("x" * 999) && GC.start } }
  assert_equal "one and more", Text.markup(source, values: { a: value }, font: Font.load("fonts/kana.ttf")).to_s
end

test "bad markup is refused, by name" do
  assert_refused("gould", "gold") { Text.markup("[gould]x[/]") }
  assert_refused("[/]", "no tag") { Text.markup("x[/]") }
  assert_refused("[/i]", "[b]") { Text.markup("[i][b]x[/i]") }
  assert_refused("[red x", "[[") { Text.markup("a [red x") }
  assert_refused("%{", "not closed") { Text.markup("%{name") }
  ["", "0", "big", "1e9", "-3"].each { |size| assert_refused("size=#{size}") { Text.markup("[size=#{size}]x") } }
  assert_refused("#12") { Text.markup("[#12]x") }
  assert_refused("limit") { Text.markup("%{a}" * 5, values: { a: "x" * (1 << 20) }) }
end

test "a line is as high as its largest size, and its letters share a baseline" do
  text = marked("W[size=40]W[/]\nW")
  assert_values [60, 60], [text.width, text.height]
  draw_frame { text.draw(0, 0) }
  assert_equal [16, 0], [top_of(10), top_of(30)]
end

test "bold is wider, and italic leans" do
  assert_operator Text.markup("[b]Bold").width, :>, Text.new("Bold").width
  assert_near 100, Text.markup("[b]A", size: 100, font: Font.load("fonts/variable.ttf")).width
  draw_frame { marked("[i]W", size: 100).draw(0, 0) }
  assert_equal([0, 255, 255, 0], [[5, 5], [110, 5], [5, 75], [110, 75]].map { |x, y| pixel(x, y)[0] })
end

test "waving and shaking move glyphs with the game's time, and leave the layout alone" do
  %w[wave shake].each do |tag|
    text = marked("[#{tag}]W[/]W", size: 40)
    on_draw { text.draw(0, 20) }
    tops = Array.new(4) { step(4).then { [top_of(20), top_of(60)] } }
    assert_operator tops.map(&:first).uniq.size, :>, 1
    assert_equal [[20], 80], [tops.map(&:last).uniq, text.width]
  end
end

test "an icon is one character, as high as the text" do
  Text.icons[:gem] = Texture.load("red.png")
  Text.icons[:hero] = hero = sprite("red")
  text = marked("W[icon=gem][icon=hero]W")
  assert_values [80, 4], [text.width, text.length]
  Text.icons.clear
  GC.start
  draw_frame { text.draw(0, 0, reveal: 2) }
  assert_equal([[255, 0, 0], [0, 0, 0]], [30, 50].map { |x| pixel(x, 18).first(3) })
  hero.source_rect = Rect.new(0, 0, 2, 1)
  draw_frame { text.draw(0, 0) }
  assert_near 100, text.width
  assert_pixel :red, 75, 18
end

test "an unknown icon is refused" do
  Text.icons.merge!(coin: Texture.load("red.png"), odd: 3)
  assert_refused("cion", "coin") { Text.markup("[icon=cion]") }
  assert_refused("odd", "Texture") { Text.markup("[icon=odd]") }
end

test "revealing moves no glyph" do
  text = marked("W WW", wrap: 45, align: :right)
  shown = [-1, 1, 3.9, nil].map do |count|
    draw_frame { text.draw(0, 0, reveal: count) }
    [[35, 8], [15, 28], [35, 28]].map { |x, y| pixel(x, y)[0] / 255 }
  end
  assert_equal [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]], shown
end

test "outlines lie under all glyphs, and the shadow under them" do
  text = Text.new("WW", font: @boxes, outline: 2, outline_color: :red, shadow: [0, 10], shadow_color: "#00f")
  draw_frame { text.draw(Transform2D.new(x: 10, y: 10)) }
  { 7 => :black, 8 => :red, 10 => :white, 29 => :white, 51 => :red, 52 => :black }.each do |x, color|
    assert_pixel color, x, 15
  end
  { 27 => :red, 28 => "#00f", 37 => "#00f", 38 => :black }.each { |y, color| assert_pixel color, 20, y }
end

test "a shadow may be given as a distance, a colour or true" do
  draw_frame do
    Graphics.clear(:green)
    [3, :red, true].each_with_index { |shadow, row| marked("W", shadow: shadow).draw(0, row * 40) }
  end
  assert_operator pixel(22, 18)[1], :<, pixel(24, 18)[1]
  assert_pixel :red, 20, 50
  assert_operator pixel(20, 90)[1], :<, pixel(21, 90)[1]
end

test "a text is ordered by z and layer" do
  draw_frame do
    marked("[red]W").draw(0, 0, z: 1)
    marked("[red]W").draw(20, 0, layer: 101)
    Graphics.draw_rect(0, 0, 40, 20, :white)
  end
  [10, 30].each { |x| assert_pixel :red, x, 8 }
end
