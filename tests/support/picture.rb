# A PNG that gmr wrote: 8-bit RGBA, not interlaced.
class Picture
  attr_reader :width, :height

  def initialize(path)
    bytes = File.binread(path)
    @width, @height = bytes.unpack("@16NN")
    @packed = Zlib.inflate(image_data(bytes))
    @rows = []
  end

  # [r, g, b]
  def [](x, y)
    @rows << unfiltered(@rows.size) until @rows.size > y
    @rows[y][x * 4, 3]
  end

  private

  def image_data(bytes)
    data = "".b
    at = 8
    while at < bytes.size
      size, tag = bytes.unpack("@#{at}Na4")
      data << bytes[at + 8, size] if tag == "IDAT"
      at += size + 12
    end
    data
  end

  def unfiltered(y)
    stride = (width * 4) + 1
    filter, *row = @packed.byteslice(y * stride, stride).bytes
    above = @rows.last || Array.new(row.size, 0)
    row.each_index do |i|
      left, corner = i < 4 ? [0, 0] : [row[i - 4], above[i - 4]]
      row[i] = (row[i] + prediction(filter, left, above[i], corner)) & 255
    end
  end

  def prediction(filter, left, up, corner)
    return [0, left, up, (left + up) / 2][filter] if filter < 4

    [left, up, corner].min_by { |value| (left + up - corner - value).abs }
  end
end
