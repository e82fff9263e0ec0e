# A 384x384 height map from four octaves of value noise.

class Noise
  def initialize(rng)
    @table = Array.new(256) { rng.int(256) }
  end

  def corner(x, y)
    @table[(@table[x % 256] + y) % 256] / 255.0
  end

  def fade(t)
    t * t * t * (t * (t * 6 - 15) + 10)
  end

  def lerp(a, b, t)
    a + (b - a) * t
  end

  def at(x, y)
    ix = x.floor
    iy = y.floor
    u = fade(x - ix)
    v = fade(y - iy)
    lerp(lerp(corner(ix, iy), corner(ix + 1, iy), u), lerp(corner(ix, iy + 1), corner(ix + 1, iy + 1), u), v)
  end

  def fractal(x, y)
    total = 0.0
    weight = 0.5
    4.times do
      total += at(x, y) * weight
      x *= 2.0
      y *= 2.0
      weight *= 0.5
    end
    total
  end
end

noise = Noise.new(Lcg.new(6))
sum = 0
384.times { |y| 384.times { |x| sum += (noise.fractal(x * 0.03, y * 0.03) * 100).floor } }
puts sum
