require_relative "../../support/live_game"

class FontFilesTest < LiveGameTest
  def font_bytes(name)
    File.binread("#{ASSETS}/fonts/#{name}")
  end

  def test_a_font_reloads_inside_a_living_text_and_a_bad_file_leaves_the_old_glyphs
    write("game/assets/f.ttf", font_bytes("boxes.ttf"))
    script(<<~RUBY)
      def init = (@text = Text.new("あ", size: 100, font: Font.load("f.ttf")))
      def update(_dt) = probe
    RUBY
    widths = '[@text.width, Graphics.measure_text("あ", 100, font: Font.load("f.ttf"))].map(&:round)'
    launch
    assert_becomes [50, 50], widths
    write("game/assets/f.ttf", font_bytes("kana.ttf"))
    assert_becomes [100, 100], widths
    write("game/assets/f.ttf", font_bytes("boxes.ttf")[0, 300])
    assert_reports "f.ttf"
    assert_becomes [100, 100], widths
  end

  def test_a_bitmap_font_reloads_when_its_page_does
    write("game/assets/bitmap.fnt", font_bytes("bitmap.fnt"))
    write("game/assets/bitmap_page.png", font_bytes("bitmap_page.png"))
    script(%(def init = (@font = Font.load("bitmap.fnt"))\ndef update(_dt) = probe\n))
    launch
    assert_becomes 3, "@font.glyph_count"
    write("game/assets/bitmap_page.png", "no image")
    assert_reports 'bitmap.fnt: cannot load the image "bitmap_page.png"'
  end

  def test_a_missing_glyph_is_reported_once_by_name
    result = play(<<~RUBY, frames: 3)
      def draw
        Graphics.draw_text("あ\\u200D \\u3000あ \#{Time.elapsed}", 0, 0, 20)
        Text.new("あא").draw(0, 0)
      end
    RUBY
    assert_equal ['U+3042 "あ"', 'U+05D0 "א"'], assert_ran(result).err.scan(/U\+\h+[^;]*/)
  end

  def test_a_bitmap_font_is_read_with_a_byte_order_mark_and_crlf
    write("game/assets/f.fnt", "\uFEFF".b + font_bytes("bitmap.fnt").gsub("\n", "\r\n"))
    write("game/assets/bitmap_page.png", font_bytes("bitmap_page.png"))
    assert_equal ["9.0"], assert_ran(play('p Graphics.measure_text("AB", 8, font: Font.load("f.fnt"))')).lines
  end

  def test_a_bad_bitmap_font_is_refused_with_its_cause
    good = font_bytes("bitmap.fnt")
    faults = { "line 5: `width` of a `char` is not a number" => good.sub("width=3", "width=x"),
               "line 4: a `char` has no `xadvance`" => good.sub("xadvance=2", ""),
               "character 66 lies outside its page" => good.sub("x=3", "x=4"),
               "page 7, which is not listed" => good.gsub("page=0", "page=7"),
               "gone.png" => good.sub("bitmap_page", "gone"), "lineHeight" => good.sub("Height=8", "Height=0"),
               "cut short" => font_bytes("bitmap_binary.fnt").chop, "bad XML" => font_bytes("bitmap_xml.fnt")[0, 99] }
    write("game/assets/bitmap_page.png", font_bytes("bitmap_page.png"))
    faults.each_value.with_index { |bytes, index| write("game/assets/#{index}.fnt", bytes) }
    result = play("#{faults.size}.times { |i| begin; Font.load(i.to_s + '.fnt'); rescue IOError => e; p e; end }")
    faults.keys.zip(assert_ran(result).lines).each_with_index do |(cause, message), index|
      assert_match(/#{index}\.fnt: .*#{Regexp.escape(cause)}/, message)
    end
  end
end
