require "zlib"

# Writes Aseprite files, chunk by chunk, from the format's specification.
module AsepriteFiles
  module_function

  # Each frame is a list of chunks, after its milliseconds if it has its own.
  def aseprite(size, *frames, depth: 32, flags: 1, transparent: 0)
    body = frames.map do |frame|
      times, chunks = frame.partition { |it| it.is_a?(Integer) }
      [16 + chunks.join.bytesize, 0xF1FA, chunks.size, times.first || 0, chunks.size].pack("Vvvvx2V") + chunks.join
    end.join
    [128 + body.bytesize, 0xA5E0, frames.size, *size, depth, flags, 100, transparent].pack("Vv5Vvx8Cx99") + body
  end

  def chunk(type, data)
    [data.bytesize + 6, type].pack("Vv") + data
  end

  def string(text)
    [text.bytesize, text].pack("va*")
  end

  # Type 1 is a group, and 2 a tilemap of tileset 0.
  def layer(name = "Layer", flags: 1, type: 0, level: 0, **look)
    fields = [flags, type, level, look.fetch(:mode, 0), look.fetch(:opacity, 255)].pack("v3x4vCx3")
    chunk(0x2004, fields + string(name) + (type == 2 ? "\0" * 4 : ""))
  end

  def cel_of(layer, type, data, at: [0, 0], opacity: 255, z: 0)
    chunk(0x2005, [layer, *at, opacity, type, z].pack("vs<s<Cvs<x5") + data)
  end

  # `rows` are lists of pixels, and a pixel is a byte or a list of them.
  def cel(layer, rows, raw: false, **options)
    bytes = rows.flatten.pack("C*")
    cel_of(layer, raw ? 0 : 2, [rows.first.size, rows.size].pack("vv") + (raw ? bytes : Zlib.deflate(bytes)), **options)
  end

  def link(layer, frame, **options)
    cel_of(layer, 1, [frame].pack("v"), **options)
  end

  def tile_cel(layer, row)
    masks = [0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29]
    cel_of(layer, 3, [row.size, 1, 32, *masks].pack("v3V4x10") + Zlib.deflate(row.pack("V*")))
  end

  # Square tiles, each a list of rows.
  def tileset(*tiles, external: false)
    data = Zlib.deflate(tiles.flatten.pack("C*"))
    side = tiles.first.size
    chunk(0x2023, [0, external ? 5 : 6, tiles.size, side, side].pack("V3vvx16") + string("") +
                  (external ? "\0" * 8 : [data.bytesize, data].pack("Va*")))
  end

  def palette(*colors)
    chunk(0x2019, [colors.size, 0, colors.size - 1].pack("V3x8") + colors.map { |it| it.pack("x2C4") }.join)
  end

  # Each is a name, then its first and last frames, its direction and its repeats.
  def tags(*list)
    chunk(0x2018, [list.size].pack("vx8") + list.map { |name, *rest| rest.pack("vvCvx10") + string(name) }.join)
  end

  # Each key is a frame and a rect, then a centre rect and a pivot.
  def slice(name, *keys)
    chunk(0x2022, [keys.size, 3].pack("VVx4") + string(name) + keys.flatten.pack("l<*"))
  end

  # The bytes of tests/api/game/assets/sheets/slime.aseprite.
  def slime
    clear, red, green, blue = *0..3
    aseprite(
      [4, 2],
      [palette([0, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]), layer("Body"),
       layer("Parts", type: 1), layer("Eye", type: 2, level: 1, mode: 2), tileset([[clear]], [[blue]]),
       tags(["hop", 0, 2, 2, 0], ["melt", 1, 2, 1, 1]),
       slice("hurt", [0, 1, 0, 3, 2, 1, 1, 1, 1, 2, 2], [2, *[0] * 10]),
       cel(0, [[red, red]]), tile_cel(2, [0, 0, 0, 1])],
      [200, cel(0, [[green, clear], [green, green]], raw: true), link(2, 0)],
      [link(0, 0)], depth: 8, flags: 3
    )
  end
end
