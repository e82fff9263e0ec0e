# One of the player's shots. It is fast, so it looks along its way for an enemy.
class Shot
  SPEED = 1100

  def initialize(position, angle)
    @transform = Transform2D.new(x: position.x, y: position.y, rotation: angle)
    @sprite = Assets.sprite(:shot, @transform)
  end

  # Returns whether it flies on.
  def fly(dt)
    from = @transform.position
    @transform.move_forward(SPEED * dt)
    hit = Area.raycast(from, @transform.position, tag: :enemy)
    hit&.area&.owner&.strike(hit.point)
    !hit && @transform.x < FIELD.w
  end

  def draw
    @sprite.draw
  end
end
