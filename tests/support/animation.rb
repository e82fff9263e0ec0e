require "stringio"

# A GIF that gmr wrote: it has no global palette, and each picture is laid over the last.
class Animation
  Frame = Struct.new(:delay, :rect, :palette, :transparent, :code_size, :data)

  attr_reader :width, :height, :frames

  def initialize(path)
    @file = StringIO.new(File.binread(path))
    @width, @height = @file.read(13).unpack("@6vv")
    @frames = []
    until (mark = @file.readchar) == ";"
      mark == "!" ? read_extension : read_frame
    end
  end

  # In hundredths of a second.
  def delays
    frames.map(&:delay)
  end

  # The rows of [r, g, b] that show once this frame has been drawn.
  def picture(index)
    rows = Array.new(height) { Array.new(width) }
    frames[0..index].each do |frame|
      left, top, across = frame.rect
      indices(frame).each_with_index do |color, at|
        rows[top + (at / across)][left + (at % across)] = frame.palette[color] unless color == frame.transparent
      end
    end
    rows
  end

  private

  def blocks
    data = "".b
    while (size = @file.readbyte).positive?
      data << @file.read(size)
    end
    data
  end

  def read_extension
    label = @file.readbyte
    data = blocks
    @control = data.unpack("CvC") if label == 0xF9
  end

  def read_frame
    *rect, flags = @file.read(9).unpack("v4C")
    palette = @file.read(3 << ((flags & 7) + 1)).bytes.each_slice(3).to_a
    options, delay, transparent = @control
    frames << Frame.new(delay, rect, palette, options.odd? ? transparent : nil, @file.readbyte, blocks)
  end

  def indices(frame)
    clear = 1 << frame.code_size
    bits = StringIO.new(frame.data.unpack1("b*"))
    out = []
    table = last = nil
    until (code = bits.read([(table&.size || clear).bit_length, 12].min).reverse.to_i(2)) == clear + 1
      if code == clear
        table = Array.new(clear + 2) { |color| [color] }
        last = nil
      else
        table << [*last, (table[code] || last).first] if last
        out.concat(last = table[code])
      end
    end
    out
  end
end
