# COUNT lights circle in a hall of pillars, and each casts shadows. A tile is 20 pixels.
def setup
  @camera.view_height = 30
  @camera.target = Mathf::Vec2.new(20, 15)
  @map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 40, 30).define_tile(1, solid: true)
  30.times { |y| 40.times { |x| @map.set(x, y, 1) if random < 0.1 } }
  Area.new(Transform2D.new, @map)
  @lighting = Lighting.new(ambient: [20, 20, 30])
  @lamps = Array.new(COUNT) do
    transform = Transform2D.new
    Light.new(transform, radius: 5, color: [random * 255, random * 255, random * 255], intensity: 0.6)
    [transform, random * 40, random * 30, random * 6]
  end
  @time = 0.0
end

def step(dt)
  @time += dt
  @lamps.each do |transform, x, y, phase|
    transform.x = x + Math.cos(@time + phase)
    transform.y = y + Math.sin(@time + phase)
  end
end

def render
  Graphics.clear([200, 200, 200])
  @camera.use do
    @map.draw(0, 0)
    @lighting.draw
  end
end

def checksum
  @lamps.sum { |transform, *| transform.x + transform.y }
end
