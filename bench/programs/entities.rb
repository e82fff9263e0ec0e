# 2,000 entities with instance variables and floats, for 1,500 frames.

class Entity
  GRAVITY = 98.0
  attr_reader :x, :y, :bounces

  def initialize(rng)
    @x = rng.float * 800
    @y = rng.float * 600
    @vx = rng.float * 200 - 100
    @vy = rng.float * 200 - 100
    @timer = rng.float
    @state = :walk
    @bounces = 0
  end

  def update(dt)
    @vy += GRAVITY * dt
    speed = @state == :run ? 2.0 : 1.0
    @x += @vx * speed * dt
    @y += @vy * dt
    @vx = -@vx if @x < 0 || @x > 800
    bounce if @y > 600
    @timer -= dt
    return if @timer > 0

    @timer += 1.0
    @state = @state == :walk ? :run : :walk
  end

  def bounce
    @y = 600.0
    @vy *= -0.9
    @bounces += 1
  end
end

rng = Lcg.new(1)
entities = Array.new(2000) { Entity.new(rng) }
1500.times { entities.each { |entity| entity.update(1.0 / 60) } }
puts entities.sum { |e| e.x.floor + e.y.floor + e.bounces }
