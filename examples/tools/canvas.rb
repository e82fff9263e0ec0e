require_relative "png"
require_relative "shape"

# An image that the examples' art is painted on. Colours are 0xRRGGBB.
#
#   Canvas.new(32, 32) { |c| c.fill(Shape.circle(16, 16, 12), 0xffcc00) }.save("coin.png")
class Canvas
  attr_reader :width, :height

  # A sprite sheet. The block is given each frame's own canvas and its number.
  def self.sheet(count, width, height, columns: count)
    new(width * columns, height * count.fdiv(columns).ceil) do |sheet|
      count.times do |index|
        frame = new(width, height) { |canvas| yield canvas, index }
        sheet.draw(frame, index % columns * width, index / columns * height)
      end
    end
  end

  # The colour that is `share` of the way from one to another.
  def self.mix(from, to, share)
    share = share.clamp(0, 1)
    [16, 8, 0].sum do |shift|
      start = from >> shift & 255
      (start + ((to >> shift & 255) - start) * share).round << shift
    end
  end

  def initialize(width, height)
    @width = width
    @height = height
    @pixels = Array.new(width * height, 0)
    yield self if block_given?
  end

  # Fills a Shape with a colour, or with what the block gives for each x and y. The edge fades
  # over `blur` pixels; 0 makes it hard, for pixel art.
  def fill(shape, color = nil, alpha: 1, blur: 1)
    each_run(shape, blur) do |from, count, y, cover|
      if color && alpha * cover == 1
        @pixels.fill(color << 8 | 255, y * width + from, count)
      else
        from.upto(from + count - 1) { |x| dot(x, y, color || yield(x, y), alpha * cover) }
      end
    end
    self
  end

  # Paints pixel art: each row is a String, and `palette` gives the colour of each letter.
  def stamp(rows, palette, left = 0, top = 0)
    rows.each_with_index do |row, y|
      row.each_char.with_index { |key, x| dot(left + x, top + y, palette[key]) if palette[key] }
    end
    self
  end

  def draw(other, left, top)
    other.pixels.each_with_index do |pixel, i|
      dot(left + i % other.width, top + i / other.width, pixel >> 8, (pixel & 255) / 255.0)
    end
    self
  end

  def dot(x, y, color, alpha = 1)
    return unless alpha > 0.002 && x >= 0 && x < width && y >= 0 && y < height

    below = @pixels[y * width + x]
    total = alpha + (below & 255) / 255.0 * (1 - alpha)
    color = Canvas.mix(below >> 8, color, alpha / total) if alpha < total
    @pixels[y * width + x] = color << 8 | (total * 255).round
  end

  def save(path)
    Png.write(path, width, height, @pixels)
  end

  protected

  attr_reader :pixels

  private

  # Yields stretches of a row that the shape covers equally. Far from the edge they are long, which
  # is what makes a large image quick to paint.
  def each_run(shape, blur)
    left, top, right, bottom = shape.grow(blur).bounds
    right = [right.ceil, width].min
    ([top.floor, 0].max...[bottom.ceil, height].min).each do |y|
      x = [left.floor, 0].max
      while x < right
        distance = shape.distance(x + 0.5, y + 0.5)
        count = ((distance.abs - blur / 2.0) / 2).floor.clamp(1, right - x)
        cover = (0.5 - distance / (blur + 1e-9)).clamp(0, 1)
        yield x, count, y, cover * cover * (3 - 2 * cover) if cover > 0
        x += count
      end
    end
  end
end
