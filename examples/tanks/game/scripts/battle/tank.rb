require_relative "thing"

# A hull that carries a turret, that carries a gun, that ends in a muzzle. Each is a child of the
# one before, so each is placed and turned in its parent's terms alone.
class Tank < Thing
  # What sets one kind of tank apart. Speeds are in units a second, and `reload` is in seconds.
  Model = Struct.new(:paint, :armour, :speed, :reload, :shell_speed, :points, keyword_init: true)
  NOWHERE = Vec2.new(0, 0)

  attr_reader :model, :health, :turret

  def initialize(battle, position, model, side)
    super(battle, position, :standing)
    @model = model
    @side = side
    @health = model.armour
    @loaded = true
    @travelled = 0
    assemble
    @body = Body.new(circle(0.62, solid: true, tags: [:target, side]))
  end

  def update(dt)
    @travelled += @body.velocity.length * dt
    return if @travelled < 0.22

    @travelled = 0
    Mark.new(battle, position, :tracks, rotation: transform.rotation, seconds: 4)
  end

  def draw
    @parts.each do |part|
      draw_shadow(part, 0.14)
      part.draw
    end
    @flash.draw
  end

  def hurt(damage)
    @health = [health - damage, 0].max
    return explode if health == 0

    @parts.each do |part|
      part.color = "#ff7060"
      Tween.to(part, :color, :white, duration: 0.3)
    end
  end

  private

  def assemble
    @turret = Transform2D.new(parent: transform, x: -0.05)
    @gun = Transform2D.new(parent: @turret, x: 0.3)
    @muzzle = Transform2D.new(parent: @gun, x: 0.7)
    @parts = { transform => 0, @gun => 5, @turret => 4 }.map do |place, frame|
      Assets.sprite("tank_#{model.paint}", place, frame: frame, frames: 6)
    end
    @flash = Assets.sprite(:flash, @muzzle)
    @muzzle.scale = 0
    @animator = Animator.new(@parts.first, columns: 6)
    @animator.add(:still, frames: 0..0)
    @animator.add(:rolling, frames: 0..3, fps: 24)
  end

  # `direction` is at most 1 long.
  def drive(direction, dt)
    swing = turn(transform.rotation, direction.angle, 420 * dt)
    transform.rotation += swing unless direction == NOWHERE
    @body.velocity = @body.velocity.lerp(direction * model.speed, 1 - 0.0002**dt)
  end

  # Swings the turret towards a point, and says whether it is there yet.
  def aim(point, most_degrees)
    wanted = (point - turret.world_position).angle
    turret.rotation += turn(turret.world_rotation, wanted, most_degrees)
    turn(turret.world_rotation, wanted, 180).abs < 3
  end

  # The short way round from one angle to another, up to a limit.
  def turn(from, to, limit)
    Mathf.wrap(to - from, -180, 180).clamp(-limit, limit)
  end

  def fire
    return unless @loaded

    @loaded = false
    Timer.after(model.reload) { @loaded = true }
    Shell.new(battle, @muzzle, side: @side, speed: model.shell_speed)
    Assets.play(:shot, volume: 0.4)
    @gun.x = 0.08
    @muzzle.scale = 1
    Tween.to(@gun, :x, 0.3, duration: 0.25, ease: :out_quad)
    Tween.to(@muzzle, :scale, Vec2.new(0, 0), duration: 0.15, ease: :in_cubic)
  end

  def explode
    remove
    Blast.new(battle, position, size: 1.1)
  end
end
