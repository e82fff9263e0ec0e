# 200 boids that each look at all the others, for 80 frames.

class Boid
  attr_reader :x, :y, :vx, :vy

  def initialize(rng)
    @x = rng.float * 400
    @y = rng.float * 400
    @vx = rng.float * 4 - 2
    @vy = rng.float * 4 - 2
  end

  def steer(flock)
    cx = cy = ax = ay = sx = sy = 0.0
    near = 0
    flock.each do |other|
      next if other.equal?(self)

      dx = other.x - @x
      dy = other.y - @y
      d2 = dx * dx + dy * dy
      next if d2 > 4900.0

      near += 1
      cx += dx
      cy += dy
      ax += other.vx
      ay += other.vy
      next if d2 > 400.0

      sx -= dx
      sy -= dy
    end
    return if near == 0

    @vx += cx / near * 0.005 + (ax / near - @vx) * 0.05 + sx * 0.02
    @vy += cy / near * 0.005 + (ay / near - @vy) * 0.05 + sy * 0.02
  end

  def move
    @vx = @vx.clamp(-4.0, 4.0)
    @vy = @vy.clamp(-4.0, 4.0)
    @x += @vx
    @y += @vy
  end
end

rng = Lcg.new(3)
flock = Array.new(200) { Boid.new(rng) }
80.times do
  flock.each { |boid| boid.steer(flock) }
  flock.each(&:move)
end
puts flock.sum { |b| b.x.floor + b.y.floor }
