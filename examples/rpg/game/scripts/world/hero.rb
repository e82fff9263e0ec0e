require_relative "person"

class Hero < Person
  SPEED = 5
  REACH = 1.1

  # Goes from 0 to 1 as the sword sweeps round.
  attr_accessor :sweep

  def initialize(position)
    super(:hero, position)
    @body = Body.new(Area.new(transform, Circle.new(0, 0, 0.32), tags: :hero))
    @sweep = 1
  end

  def walk(direction)
    @body.velocity = direction * SPEED
    direction == Vec2.new ? face(@facing) : face(direction, walking: true)
  end

  # The light is inside the hero's area, so it never enters a wall.
  def light_torch
    light = Light.new(transform, radius: 9, color: "#ffb050", intensity: 1.45)
    Tween.to(light, :intensity, 1.35, duration: 0.13, repeat: true, yoyo: true)
    @torch = Emitter.new(Transform2D.new(x: -0.45, y: -0.85, z: 0.01, parent: transform),
                         rate: 40, life: 0.2..0.4, angle: -110..-70, speed: 0.6..1.2, size: [0.22, 0.05],
                         color: ["#ffe08a", "#f0742c"])
  end

  def strike
    return if sweep < 1

    self.sweep = 0
    Tween.to(self, :sweep, 1, duration: 0.25, ease: :out_quad)
    Look.sound(:swing).play(pitch: Mathf.random_float(0.9, 1.1))
    Area.within(Circle.new(*(position + @facing * 0.7), REACH), tag: :enemy).each { |area| area.owner.hit(@facing) }
  end

  # Whether it hurt: after a blow the hero flickers, and is safe for a second.
  def hit
    return false if @flicker&.active?

    @flicker = Tween.to(@sprite, :alpha, 0.2, duration: 0.1, repeat: 9, yoyo: true)
    Look.sound(:hurt).play
    true
  end

  def draw
    super
    draw_torch if @torch
    draw_sword if sweep < 1
  end

  private

  def draw_torch
    Graphics.draw_rect(transform.x - 0.51, transform.y - 0.85, 0.125, 0.45, "#6b4033", z: transform.z)
    @torch.draw
  end

  def draw_sword
    angle = @facing.angle - 80 + 160 * sweep
    chest = position - [0, 0.4]
    z = transform.y + @facing.y
    Graphics.draw_arc(chest, 1.2, angle - 70 * sweep, angle, [255, 244, 224, 150], 0.3, z: z)
    Look.image(:sword).draw_ex(chest + Vec2.new(0.1, -1.1).rotated(angle + 45), angle + 45, 1, z: z)
  end
end
