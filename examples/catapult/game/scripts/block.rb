# A beam, a post or a plank.
class Block
  Material = Struct.new(:density, :edge, :face, :grain)
  MATERIALS = {
    wood: Material.new(1.2, "#5a3226", "#d9985c", "#b9784a"),
    plank: Material.new(4, "#5a3226", "#d9985c", "#b9784a"),
    stone: Material.new(3, "#3d3550", "#aaa3bd", "#8d88a3")
  }.freeze

  attr_reader :transform, :body

  def initialize(center, size, material, dust)
    @size = size
    @material = MATERIALS[material]
    @transform = Transform2D.new(position: center)
    area = Area.new(transform, Rect.new(-size.x / 2, -size.y / 2, size.x, size.y))
    @body = RigidBody.new(area, density: @material.density, friction: 0.7, damping: material == :plank ? 1 : 0)
    body.on_hit do |_other, _collision, impulse, point|
      next if impulse < 2

      play_sound(:knock, volume: [impulse / 15, 0.7].min, pitch: rand(0.8..1.3))
      dust.burst(3, at: point)
    end
  end

  def draw
    half = @size / 2
    fill(half, @material.edge)
    fill(half - Vec2.new(0.05, 0.05), @material.face)
    fill(half.x > half.y ? Vec2.new(half.x * 0.7, 0.025) : Vec2.new(0.025, half.y * 0.7), @material.grain)
  end

  private

  def fill(half, color)
    x, y = half
    Graphics.draw_polygon(transform, [[-x, -y], [x, -y], [x, y], [-x, y]], color)
  end
end
