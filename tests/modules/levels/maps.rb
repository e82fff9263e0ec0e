require "json"

# Writes maps and images into a CliTest's game.
module Maps
  def asset(name, content)
    write("game/assets/#{name}", content)
  end

  # The block gives each pixel's four channels.
  def png(width, height)
    rows = Array.new(height) { |y| [0, *Array.new(width) { |x| yield(x, y) }].flatten.pack("C*") }
    chunks = ["IHDR#{[width, height, 8, 6, 0, 0, 0].pack('NNC5')}".b,
              "IDAT".b + Zlib.deflate(rows.join), "IEND"]
    "\x89PNG\r\n\x1A\n".b + chunks.map { |it| [it.size - 4, it, Zlib.crc32(it)].pack("Na*N") }.join
  end

  # No two pixels are alike, so any slip or flip shows. Every seventh is magenta, for a colour key.
  def mottled(width, height, blue = 0)
    png(width, height) do |x, y|
      ((x * 3) + y) % 7 == 0 ? [255, 0, 255, 255] : [x * 5 % 256, y * 7 % 256, blue, 255]
    end
  end

  def tmx(body, **attributes)
    all = { orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8 }
    list = all.merge(attributes).map { |key, value| %(#{key}="#{value}") }.join(" ")
    %(<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" #{list}>\n#{body}\n</map>\n)
  end

  def tileset(image = "tiles.png", inside = "", first: 1, size: [8, 8], with: "", key: nil)
    %(<tileset firstgid="#{first}" name="t#{first}" tilewidth="#{size[0]}" tileheight="#{size[1]}"
      #{with}><image source="#{image}" #{%(trans="#{key}") if key}/>#{inside}</tileset>)
  end

  def layer(gids, with = 'name="Ground"', size: [3, 2], format: "csv")
    %(<layer width="#{size[0]}" height="#{size[1]}" #{with}>#{data(gids, format)}</layer>)
  end

  def data(gids, format)
    return %(<data encoding="csv">#{gids.join(",\n")}</data>) if format == "csv"
    return "<data>#{gids.map { |gid| %(<tile gid="#{gid}"/>) }.join}</data>" if format == "xml"

    compression = format == "base64" ? "" : %( compression="#{format}")
    %(<data encoding="base64"#{compression}>\n#{packed(gids.pack('V*'), format)}</data>)
  end

  def packed(bytes, format)
    bytes = Zlib.deflate(bytes) if format == "zlib"
    bytes = Zlib.gzip(bytes) if format == "gzip"
    [bytes].pack("m")
  end
end
