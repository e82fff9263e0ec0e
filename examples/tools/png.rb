require "fileutils"
require "zlib"

# Writes 8-bit RGBA PNG files.
module Png
  # `pixels` are 0xRRGGBBAA, row by row.
  def self.write(path, width, height, pixels)
    rows = pixels.each_slice(width).map { |row| [0, *row].pack("CN*") }.join
    chunks = chunk("IHDR", [width, height, 8, 6, 0, 0, 0].pack("NNC5")) +
             chunk("IDAT", Zlib.deflate(rows, Zlib::BEST_COMPRESSION)) + chunk("IEND", "")
    FileUtils.mkdir_p(File.dirname(path))
    File.binwrite(path, "\x89PNG\r\n\x1A\n".b + chunks)
  end

  def self.chunk(type, data)
    [data.bytesize, type, data, Zlib.crc32(type.b + data)].pack("Na4a*N")
  end
end
