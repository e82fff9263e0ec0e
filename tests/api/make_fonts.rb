# Writes the two small TrueType fonts that the tests draw with. Every glyph is a solid box, as high
# as the ascent, so that a test knows which pixels it covers. Run it with the system's Ruby.

class BoxFont
  ASCENT = 800
  DESCENT = -200

  # `widths` gives each character's advance in thousandths of a line, and `kerning` each pair's.
  def initialize(widths, kerning = {})
    @characters = widths.keys.sort
    @widths = [500, *widths.values_at(*@characters)]
    @kerning = kerning
  end

  def bytes
    offset = 12 + (16 * tables.size)
    records = tables.map do |tag, data|
      [tag, data.unpack("N*").sum & 0xFFFFFFFF, offset, data.size].pack("a4N3").tap { offset += data.size }
    end
    [0x10000, tables.size, 0, 0, 0].pack("Nn4") + records.join + tables.values.join
  end

  private

  def tables
    @tables ||= {
      "cmap" => cmap, "glyf" => outlines.join, "head" => head, "hhea" => hhea,
      "hmtx" => @widths.flat_map { |width| [width, 0] }.pack("n*"), "kern" => kern,
      "loca" => outlines.each_with_object([0]) { |glyph, at| at << (at.last + glyph.size) }.pack("N*"),
      "maxp" => [0x10000, @widths.size, 4, 1, 0, 0, 2, *[0] * 8].pack("Nn*")
    }.transform_values { |data| data + ("\0" * (-data.size % 4)) }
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

folder = File.join(__dir__, "game/assets/fonts")
latin = BoxFont.new({ " " => 500, "A" => 500, "V" => 500, "W" => 1000 }, { "AV" => -100 })
File.binwrite(File.join(folder, "boxes.ttf"), latin.bytes)
File.binwrite(File.join(folder, "kana.ttf"), BoxFont.new({ "あ" => 1000 }).bytes)
