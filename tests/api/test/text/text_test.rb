setup { @boxes = Font.load("fonts/boxes.ttf", size: 20) }

test "a font is cached by path and size" do
  assert_same @boxes, Font.load("fonts/boxes.ttf", size: 20)
  assert_equal [20, 5, nil], [@boxes.base_size, @boxes.glyph_count, @boxes.release]
  assert_equal 64, Font.load("fonts/boxes.ttf", size: 64).base_size
  assert_refused("red.png", "font") { Font.load("red.png") }
end

test "text is measured with kerning, and scales evenly" do
  assert_near 90, Graphics.measure_text("AV", 100, font: @boxes)
  assert_near 100, Graphics.measure_text("VA", 100, font: @boxes)
  assert_operator Graphics.measure_text("AV", 40), :<,
                  Graphics.measure_text("A", 40) + Graphics.measure_text("V", 40)
  assert_near Graphics.measure_text("Zoë", 10) * 7, Graphics.measure_text("Zoë", 70)
  assert_equal 0, Graphics.measure_text("", 20)
end

test "lines break at newlines and spaces, and inside a word that is too long" do
  size = ->(text, wrap) { Graphics.text_size(text, 10, font: @boxes, wrap: wrap) }
  assert_near [20, 20], size.call("W\r\nWW", nil)
  assert_near [35, 20], size.call("WW W  WW", 40)
  assert_near [20, 30], size.call("WWWWW", 25)
  assert_near [10, 20], size.call("WW", 1)
end

test "text is aligned on x, or within its wrap" do
  draw_frame do
    Graphics.draw_text("W", 100, 0, 20, :red, font: @boxes, align: :right)
    Graphics.draw_text("W", 100, 50, 20, :red, font: @boxes, align: :center)
    Graphics.draw_text("W", 100, 100, 20, :red, font: @boxes, align: :right, wrap: 100)
  end
  { 5 => 80, 55 => 90, 105 => 180 }.each do |y, left|
    assert_equal [0, 255, 255, 0], [-1, 0, 19, 20].map { |dx| pixel(left + dx, y)[0] }
  end
  assert_refused("centre", "center") { Graphics.draw_text("W", 0, 0, 9, :red, align: :centre) }
end

test "text is sharp in a camera, and turns with a transform" do
  camera = test_camera
  draw_frame do
    camera.use { Graphics.draw_text("W", 0, 0, 2.5, :white, font: @boxes) }
    Graphics.draw_text("WW", Transform2D.new(x: 100, y: 100, rotation: 90), 20, :red, font: @boxes)
  end
  assert_equal [0, 255, 255, 0], [399, 400, 459, 460].map { |x| pixel(x, 320)[0] }
  assert_pixel :red, 92, 135
  assert_pixel :black, 110, 105
end

test "fallback fonts draw what a font lacks" do
  kana = Font.load("fonts/kana.ttf")
  assert_near 50, Graphics.measure_text("あ", 100, font: @boxes)
  @boxes.fallbacks = [kana]
  assert_near 150, Graphics.measure_text("Aあ", 100, font: @boxes)
  Font.fallbacks = @boxes.fallbacks
  draw_frame { Graphics.draw_text("あ", 0, 0, 20, :green) }
  assert_equal [kana], Font.fallbacks
  assert_pixel :green, 10, 10
end

test "broken UTF-8, huge text and a full atlas do no harm" do
  draw_frame do
    Graphics.draw_text("\xFF\xC3 \xF0\x9F\0", 0, 200, 20)
    Graphics.draw_text("W", 0, 300, 1e9, :red, font: @boxes)
    Graphics.draw_text("W", 0, 0, 20, :green, font: @boxes)
    "a".upto("z") { |letter| Graphics.draw_text(letter + letter.upcase, 100, 100, 640, :transparent) }
  end
  assert_pixel :green, 10, 10
end

test "marks that are not meant to be seen take no room, and any kind of space is a gap" do
  width = ->(text) { Graphics.measure_text(text, 100, font: @boxes) }
  assert_near 90, width.call("\uFEFFA\uFE0F\u200D\u00ADV")
  draw_frame { Graphics.draw_text("\u202F\u3000", 0, 0, 40, :red) }
  assert_equal [0], Array.new(40) { |x| pixel(x, 20)[0] }.uniq
  assert_near Graphics.measure_text(" ", 40), Graphics.measure_text("\u3000", 40)
end
