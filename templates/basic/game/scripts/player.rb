class Player
  SPEED = 300
  RADIUS = 18

  attr_reader :transform

  def initialize(x, y)
    @transform = Transform2D.new(x: x, y: y)
  end

  def update(dt)
    @transform.position += Input.vector(:left, :right, :up, :down) * SPEED * dt
    @transform.x = @transform.x.clamp(0, Window.ui_width)
    @transform.y = @transform.y.clamp(0, Window.ui_height)
  end

  def touches?(point, radius)
    @transform.position.distance_to(point) < RADIUS + radius
  end

  def draw
    Graphics.draw_circle(@transform, RADIUS, "#6ec6ff")
  end
end
