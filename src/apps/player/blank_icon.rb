# Writes the Windows runtime's icon to the path given. It is one clear, uncompressed bitmap, which
# an export paints over.

SIDE = 256

header = [40, SIDE, SIDE * 2, 1, 32, 0, 0, 0, 0, 0, 0].pack("VVVvvV6")
bitmap = header + ("\0" * (SIDE * SIDE * 4)) + ("\0" * (SIDE * SIDE / 8))
directory = [0, 1, 1, 0, 0, 0, 0, 1, 32, bitmap.bytesize, 22].pack("vvvCCCCvvVV")
File.binwrite(ARGV.fetch(0), directory + bitmap)
