def font(name, **options)
  Font.load("fonts/#{name}", **options)
end

def width(string, font)
  Graphics.measure_text(string, 100, font: font)
end

def reds(columns, y)
  columns.map { |x| pixel(x, y)[0] }
end

test "a fallback is drawn at the main font's em, on its baseline" do
  tall = font("tall.ttf")
  tall.fallbacks = [font("boxes.ttf")]
  assert_near [50, 50], [width("T", tall), width("W", tall)]
  draw_frame { Graphics.draw_text("TW", 0, 0, 100, :white, font: tall) }
  [25, 75].each { |x| assert_equal([0, 255, 255, 0], [39, 40, 79, 80].map { |y| pixel(x, y)[0] }) }
end

test "a letter and its marks come from one font, composed if need be" do
  assert_near width("é", nil), width("e\u0301", nil)
  assert_near width("Á", font("boxes.ttf")), width("A\u0301", font("boxes.ttf"))
  refute_equal width("A", font("boxes.ttf")), width("A\u0301", font("boxes.ttf"))
end

test "a text follows a change of fallbacks" do
  text = Text.new("あ", size: 100, font: font("boxes.ttf"))
  assert_near 50, text.width
  Font.fallbacks = [font("kana.ttf")]
  assert_near 100, text.width
end

test "a collection gives the font at an index" do
  assert_equal([5, 2], [0, 1].map { |index| font("pair.ttc", index: index).glyph_count })
  assert_near [90, 100], [width("AV", font("pair.ttc")), width("あ", font("pair.ttc", index: 1))]
  assert_refused("pair.ttc", "index 2") { font("pair.ttc", index: 2) }
end

test "a variable font has any weight in its range" do
  fonts = [nil, 550, 700].map { |weight| font("variable.ttf", weight: weight) }
  assert_near([50, 75, 100], fonts.map { |each| width("A", each) })
  draw_frame { Graphics.draw_text("A", 0, 0, 100, :white, font: fonts[1]) }
  assert_equal [255, 0], reds([74, 75], 40)
  assert_refused("400 to 700") { font("variable.ttf", weight: 900) }
  assert_refused("boxes.ttf", "weight") { font("boxes.ttf", weight: 700) }
end

test "a symbol font answers to letters and to its private characters" do
  assert_near 140, width("a\uF061", font("symbol.ttf"))
end

test "colour glyphs keep their colours" do
  draw_frame do
    %w[colr cbdt sbix].each_with_index do |name, row|
      Graphics.draw_text("😀", 0, row * 50, 40, :gray, font: font("#{name}.ttf"))
    end
  end
  ["#00f", "#0f0", "#0f0"].each_with_index do |left, row|
    assert_pixel left, 1, (row * 50) + 1
    assert_pixel "#f00", 38, (row * 50) + 30
    assert_pixel :black, 41, (row * 50) + 16
  end
end

test "an emoji font's digits are not used for text" do
  kana = font("kana.ttf")
  plain = width("1", kana)
  kana.fallbacks = [font("colr.ttf")]
  assert_near [plain, 50], [width("1", kana), width("1\uFE0F", kana)]
end

%w[bitmap bitmap_xml bitmap_binary].each do |name|
  test "#{name}.fnt is a BMFont, with kerning and hard pixels" do
    bitmap = font("#{name}.fnt")
    assert_same bitmap, font("#{name}.fnt", size: 8)
    assert_equal [8, 3], [bitmap.base_size, bitmap.glyph_count]
    assert_near [16, 8], Graphics.text_size("AB A", 8, font: bitmap)
    draw_frame { Graphics.draw_text("AB", 10.4, 0, 24, :white, font: bitmap) }
    assert_equal [0, 255, 255, 0, 0, 255], reds([9, 10, 18, 19, 21, 22], 10)
    assert_equal([0, 255, 255, 0], [2, 3, 20, 21].map { |y| pixel(12, y)[0] })
    assert_pixel "#f00", 25, 10
  end
end

test "a pixel font is crisp wherever it is put" do
  camera = test_camera
  camera.pixel_snap = true
  draw_frame do
    Graphics.draw_text("A", 20, 0, 10, :white, font: font("boxes.ttf"), align: :center)
    camera.use { Graphics.draw_text("A", 0.013, 0, 10 / 24.0, :white, font: font("boxes.ttf")) }
  end
  assert_equal [0, 255, 255, 255, 255, 255, 0], reds(17..23, 4)
  assert_equal [0, 255, 255, 255, 255, 255, 0], reds(399..405, 304)
end
