# Writes the small fonts that the tests draw with. Every glyph is a solid box, 800 of the em's 1000
# units high, so that a test knows which pixels it covers. Run it with the system's Ruby.

require "zlib"

# An RGBA PNG, whose pixels the block gives.
def png(width, height)
  rows = Array.new(height) { |y| [0, *Array.new(width) { |x| yield x, y }.flatten].pack("C*") }
  chunks = { "IHDR" => [width, height, 8, 6, 0, 0, 0].pack("N2C5"), "IDAT" => Zlib.deflate(rows.join), "IEND" => "" }
  chunks.sum("\x89PNG\r\n\x1A\n".b) { |tag, data| [data.size, tag, data, Zlib.crc32(tag + data)].pack("Na4a*N") }
end

class BoxFont
  ASCENT = 800
  DESCENT = -200

  # `widths` gives each character's advance in thousandths of a line, and `kerning` each pair's.
  def initialize(widths, kerning = {})
    @characters = widths.keys.sort
    @widths = [500, *widths.values_at(*@characters)]
    @kerning = kerning
  end

  # `start` is where in a collection they go.
  def bytes(start = 0)
    offset = start + 12 + (16 * tables.size)
    records = tables.map do |tag, data|
      [tag, data.unpack("N*").sum & 0xFFFFFFFF, offset, data.size].pack("a4N3").tap { offset += data.size }
    end
    [0x10000, tables.size, 0, 0, 0].pack("Nn4") + records.join + tables.values.join
  end

  private

  def tables
    @tables ||= contents.sort.to_h.transform_values { |data| data + ("\0" * (-data.size % 4)) }
  end

  def contents
    {
      "cmap" => cmap, "glyf" => outlines.join, "head" => head, "hhea" => hhea,
      "hmtx" => @widths.flat_map { |width| [width, 0] }.pack("n*"), "kern" => kern,
      "loca" => outlines.each_with_object([0]) { |glyph, at| at << (at.last + glyph.size) }.pack("N*"),
      "maxp" => [0x10000, @widths.size, 4, 1, 0, 0, 2, *[0] * 8].pack("Nn*")
    }
  end

  def index(character)
    @characters.index(character) + 1
  end

  def outlines
    @widths.each_with_index.map do |width, glyph|
      next "" if glyph == 0 || @characters[glyph - 1] == " "

      [1, 0, 0, width, ASCENT, 3, 0, 1, 1, 1, 1, 0, 0, width, 0, 0, ASCENT, 0, -ASCENT].pack("n7C4n8")
    end
  end

  def cmap
    groups = @characters.flat_map { |character| [character.ord, character.ord, index(character)] }
    [0, 1, 3, 10, 12, 12, 0, 16 + (groups.size * 4), 0, @characters.size, *groups].pack("n4Nn2N*")
  end

  def head
    [0x10000, 0x10000, 0, 0x5F0F3CF5, 3, 1000, 0, 0, 0, DESCENT, 1000, ASCENT, 0, 8, 2, 1, 0]
      .pack("N4n2Q2n9")
  end

  def hhea
    [0x10000, ASCENT, DESCENT, 0, 1000, 0, 0, 1000, 1, *[0] * 7, @widths.size].pack("Nn*")
  end

  def kern
    pairs = @kerning.map { |pair, shift| [index(pair[0]), index(pair[1]), shift] }.sort
    [0, 1, 0, 14 + (pairs.size * 6), 1, pairs.size, 0, 0, 0, *pairs.flatten].pack("n*")
  end
end

# Its lines are two ems high.
class TallFont < BoxFont
  def hhea
    super.tap { |table| table[4, 4] = [ASCENT * 2, DESCENT * 2].pack("n2") }
  end
end

# Its one character map is Microsoft's for symbols.
class SymbolFont < BoxFont
  def cmap
    super.tap { |table| table[6, 2] = [0].pack("n") }
  end
end

# Its first glyph grows by 500 units between the weights 400 and 700.
class VariableFont < BoxFont
  def contents
    deltas = [0x47, 0, 0, 500, 500, 0, 500, 0, 0, 0x87].pack("Cn8C") # four corners, and four phantom points
    tuple = [1, 10, deltas.size + 1, 0xA000, 0x4000, 0].pack("n5C") + deltas + [0].pack("C")
    super.merge("fvar" => [1, 0, 16, 2, 1, 20, 0, 8, "wght", 400 << 16, 400 << 16, 700 << 16, 0, 256].pack("n8a4N3n2"),
                "gvar" => [1, 0, 1, 0, 32, 2, 1, 32, 0, 0, tuple.size].pack("n4Nn2N4") + tuple)
  end
end

# Its last glyph is itself in red, under the first glyph in blue.
class LayeredFont < BoxFont
  def contents
    last = @characters.size
    super.merge("COLR" => [0, 1, 14, 20, 2, last, 0, 2, last, 0, 1, 1].pack("n2N2n8"),
                "CPAL" => [0, 2, 1, 2, 14, 0, 0, 0, 255, 255, 255, 0, 0, 255].pack("n4NnC8"))
  end
end

# Its one glyph is a PNG, green on the left and red on the right, made for an em of 10 pixels.
class PictureFont < BoxFont
  PICTURE = png(10, 8) { |x, _| x < 5 ? [0, 255, 0, 255] : [255, 0, 0, 255] }

  def sbix
    glyph = [0, 0, "png ", PICTURE].pack("n2a4a*")
    { "sbix" => [1, 1, 1, 12, 10, 72, 16, 16, 16 + glyph.size].pack("n2N2n2N3") + glyph }
  end

  def cbdt
    glyph = [8, 10, 0, 8, 10, PICTURE.size, PICTURE].pack("C5Na*")
    line = [8, -2, 10].pack("c3x9")
    strike = [56, 24, 1, 0, line, line, 1, 1, 10, 10, 32, 1].pack("N4a12a12n2C4")
    index = [1, 1, 8, 1, 17, 4, 0, glyph.size].pack("n2Nn2N3")
    { "CBDT" => [3, 0, glyph].pack("n2a*"), "CBLC" => [3, 0, 1].pack("n2N") + strike + index }
  end

  def initialize(format)
    super({ "😀" => 1000 })
    @format = format
  end

  def contents
    super.except("glyf", "loca").merge(send(@format))
  end
end

def collection(first, second)
  starts = [20, 20 + first.bytes.size]
  ["ttcf", 0x10000, 2, *starts].pack("a4N4") + first.bytes(starts[0]) + second.bytes(starts[1])
end

# One BMFont in its three formats. Lines are 8 pixels high. "A" is a white box and "B" a red one, 3 by 6.
def bitmap_fonts
  fields = %w[id x y width height xoffset yoffset xadvance page chnl]
  characters = [[32, 0, 0, 0, 0, 0, 0, 2, 0, 15], [65, 0, 0, 3, 6, 0, 1, 5, 0, 15], [66, 3, 0, 3, 6, 0, 1, 5, 0, 15]]
  tags = [["info", { face: "Two boxes", size: -8 }], ["common", { lineHeight: 8, base: 7, pages: 1 }],
          ["page", { id: 0, file: "bitmap_page.png" }], *characters.map { |row| ["char", fields.zip(row).to_h] },
          ["kerning", { first: 65, second: 66, amount: -1 }]]
  lines = tags.map { |name, pairs| [name, *pairs.map { |key, value| "#{key}=#{value.inspect}" }].join(" ") }
  elements = lines.map { |line| "  <#{line.gsub(/=(-?\d+)/, '="\1"')}/>" }
  blocks = [[-8, "Two boxes"].pack("vx12Z*"), [8, 7, 6, 6, 1].pack("v5x5"), "bitmap_page.png\0",
            characters.map { |row| row.pack("Vv7C2") }.join, [65, 66, -1].pack("V2v")]
  { "bitmap.fnt" => "#{lines.join("\n")}\n", "bitmap_xml.fnt" => "<font>\n#{elements.join("\n")}\n</font>\n",
    "bitmap_binary.fnt" => "BMF\3".b + blocks.map.with_index(1) do |data, type|
                                         [type, data.size, data].pack("CVa*")
                                       end.join,
    "bitmap_page.png" => png(6, 6) { |x, _| x < 3 ? [255, 255, 255, 255] : [255, 0, 0, 255] } }
end

latin = BoxFont.new({ " " => 500, "A" => 500, "V" => 500, "W" => 1000 }, { "AV" => -100 })
kana = BoxFont.new({ "あ" => 1000 })
fonts = {
  "boxes" => latin, "kana" => kana, "tall" => TallFont.new({ "T" => 1000 }),
  "symbol" => SymbolFont.new({ "\uF061" => 700 }), "variable" => VariableFont.new({ "A" => 500 }),
  "colr" => LayeredFont.new({ "1" => 500, "😀" => 1000 }), "cbdt" => PictureFont.new(:cbdt),
  "sbix" => PictureFont.new(:sbix)
}
files = fonts.to_h { |name, font| ["#{name}.ttf", font.bytes] }
files.merge(bitmap_fonts, "pair.ttc" => collection(latin, kana)).each do |name, bytes|
  File.binwrite(File.join(__dir__, "game/assets/fonts", name), bytes)
end
