# One enemy bullet. There are thousands, so it is four numbers and an image.
class Bullet
  RADIUS = 4
  HALF_IMAGE = 10
  RIGHT = FIELD.w + HALF_IMAGE
  BOTTOM = FIELD.h + HALF_IMAGE

  def initialize(image, position, velocity)
    @image = image
    @x, @y = position.to_a
    @vx, @vy = velocity.to_a
  end

  def position
    Vec2.new(@x, @y)
  end

  # Returns whether it is still on the field.
  def move(dt)
    @x += @vx * dt
    @y += @vy * dt
    @x > -HALF_IMAGE && @x < RIGHT && @y > -HALF_IMAGE && @y < BOTTOM
  end

  def touches?(x, y, radius)
    Collision.circle_overlap?(@x, @y, RADIUS, x, y, radius)
  end

  def draw
    @image.draw(@x - HALF_IMAGE, @y - HALF_IMAGE)
  end
end

# Everything that the enemies have fired.
class Bullets
  def initialize
    @all = []
  end

  def count
    @all.size
  end

  # Fires `count` bullets, `gap` degrees apart around an angle. With no gap they make a ring.
  def fire(color, from:, speed:, angle: 180, count: 1, gap: nil)
    gap ||= 360.0 / count
    image = Assets.image("bullet_#{color}")
    count.times do |i|
      heading = angle + ((i - ((count - 1) / 2.0)) * gap)
      @all << Bullet.new(image, from, Vec2.new(speed, 0).rotated(heading))
    end
  end

  def update(dt)
    @all.select! { |bullet| bullet.move(dt) }
  end

  def touch?(point, radius)
    x, y = point.to_a
    @all.any? { |bullet| bullet.touches?(x, y, radius) }
  end

  # Removes those near a point, and yields where each was.
  def sweep(point, radius)
    x, y = point.to_a
    swept, @all = @all.partition { |bullet| bullet.touches?(x, y, radius) }
    swept.each { |bullet| yield bullet.position }
  end

  def draw
    @all.each(&:draw)
  end
end
