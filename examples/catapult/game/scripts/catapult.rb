# Aims by a drag, the arrows or a stick, and throws stones.
class Catapult
  TOP_SPEED = 22
  RADIUS = 0.42
  WOOD = "#7a4630".freeze
  LIGHT_WOOD = "#b9784a".freeze
  COCKED = -75

  attr_reader :stones_left, :muzzle

  def initialize(position, stones)
    @base = Transform2D.new(position: position)
    @arm = Transform2D.new(parent: @base, x: 0.2, y: -0.8, rotation: COCKED)
    @cup = Transform2D.new(parent: @arm, x: 0.3, y: -2)
    @muzzle = position + Vec2.new(0.3, -2.9)
    @stones_left = stones
    @thrown = []
    @aim = Vec2.from_angle(-35) * 13
  end

  # How fast a stone leaves for each share of the screen's shorter side that it is pulled back by.
  def self.velocity_for(pull)
    velocity = pull * (TOP_SPEED * 2.5 / Window.ui_short_side)
    velocity.length > TOP_SPEED ? velocity.normalized * TOP_SPEED : velocity
  end

  def update(dt)
    @thrown.reject! { |stone, _trail| stone.transform.y > 60 && stone.area.destroy }
    aim_by_keys(dt)
    aim_by_drag
  end

  # Gives up a pull, with no throw.
  def let_go
    @grip = nil
  end

  def draw
    draw_aim if loaded?
    Graphics.draw_line(@arm, 0, 0.5, 0, -2.2, LIGHT_WOOD, 0.22)
    Graphics.draw_arc(@cup, 0.5, 100, 260, WOOD, 0.16)
    draw_stone(@cup) if loaded?
    Graphics.draw_polyline(@base, [[-0.6, -0.5], [0.7, -1.9], [1.2, -0.5]], WOOD, 0.22, join: :round)
    Graphics.draw_line(@base, -1.5, -0.5, 1.5, -0.5, LIGHT_WOOD, 0.3)
    [-1, 1].each { |side| draw_wheel(@base.to_world([side, -0.42])) }
    @thrown.each do |stone, trail|
      trail.draw
      draw_stone(stone.transform)
    end
  end

  private

  def loaded?
    stones_left > 0 && !@swinging
  end

  def aim_by_keys(dt)
    turn = axis(:raise, :lower) * 40 * dt
    speed = (@aim.length + (axis(:softer, :harder) * 8 * dt)).clamp(4, TOP_SPEED)
    @aim = Vec2.from_angle(@aim.angle + turn) * speed
    fire if Input.action_pressed?(:fire)
  end

  def axis(less, more)
    (Input.action_down?(more) ? 1 : 0) - (Input.action_down?(less) ? 1 : 0)
  end

  # A pull that is too short to mean it is a way to change one's mind.
  def aim_by_drag
    @grip = Input.mouse_position if Input.mouse_pressed?
    return unless @grip

    pull = Catapult.velocity_for(@grip - Input.mouse_position)
    @aim = pull if pull.length > 4
    return if Input.mouse_down?

    @grip = nil
    fire if pull.length > 4
  end

  def fire
    return unless loaded?

    @stones_left -= 1
    @swinging = true
    play_sound(:launch)
    velocity = @aim
    Sequence.start do |s|
      s.await Tween.to(@arm, :rotation, 0, duration: 0.1, ease: :in_quad)
      throw_stone(velocity)
      s.await Tween.to(@arm, :rotation, COCKED, duration: 0.7, ease: :in_out_quad)
      @swinging = false
    end
  end

  def throw_stone(velocity)
    area = Area.new(Transform2D.new(position: muzzle), Circle.new(0, 0, RADIUS), tags: :stone)
    stone = RigidBody.new(area, density: 7, bounce: 0.2, velocity: velocity, spin: 300, spin_damping: 1.5, bullet: true)
    stone.on_hit { |_other, _collision, impulse| Camera2D.current.shake(strength: 0.12, duration: 0.2) if impulse > 12 }
    @thrown << [stone, Trail.new(area.transform, life: 0.35, width: 0.5, color: "#fff4e050")]
  end

  def draw_aim
    (1..12).each do |dot|
      time = dot * 0.07
      point = muzzle + (@aim * time) + (Physics.gravity * (time * time / 2))
      Graphics.draw_circle(point, 0.13 - (dot * 0.005), [255, 244, 224, 240 - (dot * 14)])
    end
  end

  def draw_wheel(center)
    Graphics.draw_circle(center, 0.42, "#3a2233")
    Graphics.draw_circle(center, 0.3, WOOD)
    Graphics.draw_circle(center, 0.1, "#ffcf70")
  end

  def draw_stone(transform)
    Graphics.draw_circle(transform, RADIUS, "#3d3550")
    Graphics.draw_circle(transform, RADIUS - 0.07, "#8d88a3")
    Graphics.draw_arc(transform, RADIUS - 0.18, 200, 290, "#c9c4d8", 0.08)
  end
end
