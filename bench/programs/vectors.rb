# Steering with an immutable vector class written in Ruby: seven allocations a step.

class Vector
  attr_reader :x, :y

  def initialize(x, y)
    @x = x
    @y = y
  end

  def +(other)
    Vector.new(@x + other.x, @y + other.y)
  end

  def -(other)
    Vector.new(@x - other.x, @y - other.y)
  end

  def *(other)
    Vector.new(@x * other, @y * other)
  end

  def length
    Math.sqrt(@x * @x + @y * @y)
  end

  def normalized
    self * (1.0 / length)
  end
end

class Seeker
  attr_reader :position

  def initialize(position)
    @position = position
    @velocity = Vector.new(0.0, 0.0)
  end

  def update(target, dt)
    pull = (target - @position).normalized * 5.0
    @velocity = @velocity * 0.99 + pull
    @position += @velocity * dt
  end
end

rng = Lcg.new(2)
seekers = Array.new(1000) { Seeker.new(Vector.new(rng.float * 800, rng.float * 600)) }
300.times do |frame|
  target = Vector.new(400.0 + frame, 300.0)
  seekers.each { |seeker| seeker.update(target, 1.0 / 60) }
end
puts seekers.sum { |s| s.position.x.floor + s.position.y.floor }
