# Writes the Windows runtime's icon, a cut ruby, to the path given. It is one uncompressed bitmap,
# so that an export can paint the game's own icon over it.

SIDE = 256

# Returns blue, green, red and alpha.
def pixel(x, y)
  across = (x - 127.5).abs
  half_width = y < 100 ? y + 20 : (232 - y) * 120 / 132.0
  return [0, 0, 0, 0] if y < 40 || across > half_width

  shade = (y < 100 ? 40 : 0) + (across < half_width / 2 ? 25 : 0)
  [60 + shade, 10 + shade, 180 + shade, 255]
end

header = [40, SIDE, SIDE * 2, 1, 32, 0, 0, 0, 0, 0, 0].pack("VVVvvV6")
pixels = (SIDE - 1).downto(0).flat_map { |y| (0...SIDE).flat_map { |x| pixel(x, y) } }.pack("C*")
bitmap = header + pixels + ("\0" * (SIDE * SIDE / 8))
directory = [0, 1, 1, 0, 0, 0, 0, 1, 32, bitmap.bytesize, 22].pack("vvvCCCCvvVV")
File.binwrite(ARGV.fetch(0), directory + bitmap)
