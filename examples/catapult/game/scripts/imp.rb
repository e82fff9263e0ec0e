# What the stones are for. It pops at a hard knock, or when it falls into the gorge.
class Imp
  RADIUS = 0.42
  # The sudden change of speed that it can bear.
  TOUGHNESS = 4.5

  attr_reader :transform

  def initialize(position, dust)
    @dust = dust
    @transform = Transform2D.new(position: position)
    @eyes = [-0.15, 0.15].map { |x| Transform2D.new(parent: transform, x: x, y: -0.07) }
    @body = RigidBody.new(Area.new(transform, Circle.new(0, 0, RADIUS)), friction: 0.8, fixed_rotation: true)
    @body.on_hit { |_other, _collision, impulse| take_knock(impulse / @body.mass) }
    @body.area.on_enter(:abyss) { pop }
  end

  def gone?
    @body.destroyed?
  end

  def draw
    [-1, 1].each do |side|
      Graphics.draw_triangle(transform, side * 0.1, -0.35, side * 0.42, -0.66, side * 0.38, -0.12, "#fff4e0")
    end
    Graphics.draw_circle(transform, RADIUS, "#1f4a3c")
    Graphics.draw_circle(transform, RADIUS - 0.06, "#6fd08a")
    Graphics.draw_arc(transform, 0.22, 45, 135, "#1f4a3c", 0.05)
    @eyes.each do |eye|
      Graphics.draw_circle(eye, 0.12, :white)
      Graphics.draw_circle(eye.to_world([-0.04, 0]), 0.06, "#2b1b3d")
    end
  end

  private

  # It keeps its feet until it is knocked off them.
  def take_knock(speed)
    return pop if speed > TOUGHNESS
    return if speed < TOUGHNESS / 2

    @body.fixed_rotation = false
    @body.spin_damping = 3
  end

  def pop
    play_sound(:pop)
    @dust.burst(30, at: transform.position)
    @body.area.destroy
  end
end
