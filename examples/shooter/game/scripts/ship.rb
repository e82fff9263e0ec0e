# The player. Only the lamp in its middle can be hit.
class Ship
  SPEED = 330
  RADIUS = 3
  MARGIN = 24
  RELOAD = 0.1
  GUNS = { -14 => -3, 0 => 0, 14 => 3 }.freeze # each one's height, and its angle

  attr_accessor :shields
  attr_reader :novas

  def initialize(battle)
    @battle = battle
    @shields = 4
    @novas = 3
    @shots = []
    @reload = @safe_for = 0
    @transform = Transform2D.new(x: 140, y: CENTER.y)
    @sprite = Assets.sprite(:ship, @transform)
    @exhaust = Emitter.new(Transform2D.new(x: -24, parent: @transform),
                           rate: 400, life: 0.15..0.4, angle: 174..186, speed: 220..380,
                           texture: Assets.image(:glow), size: [20..28, 4], blend: :add,
                           color: [CYAN, BLUE], alpha: [0.4, 0])
    Area.new(@transform, Circle.new(0, 0, RADIUS)).on_stay(:enemy) { hurt }
    Input.on(:fire, when: :held) { fire if @reload <= 0 }
    Input.on(:nova) { nova if novas > 0 }
  end

  def position
    @transform.position
  end

  def alive?
    shields >= 0
  end

  def update(dt)
    @shots.select! { |shot| shot.fly(dt) }
    return unless alive?

    @reload -= dt
    @safe_for -= dt
    steer(dt)
    hurt if @battle.bullets.touch?(position, RADIUS)
  end

  def draw
    Graphics.blend(:add) { @shots.each(&:draw) }
    return unless alive?

    @exhaust.draw
    @sprite.alpha = @safe_for > 0 ? 0.6 + (0.3 * Math.sin(@safe_for * 25)) : 1
    @sprite.draw
  end

  private

  def steer(dt)
    heading = @battle.view.heading
    goal = position + (heading * SPEED * (Input.action_down?(:creep) ? 0.4 : 1) * dt)
    @transform.x = goal.x.clamp(MARGIN, FIELD.w - MARGIN)
    @transform.y = goal.y.clamp(MARGIN, FIELD.h - MARGIN)
    @transform.scale_y = Mathf.move_toward(@transform.scale_y, 1 - (heading.y.abs * 0.25), 3 * dt)
  end

  def fire
    @reload = RELOAD
    GUNS.each { |y, angle| @shots << Shot.new(@transform.to_world([16, y]), angle) }
    Assets.play(:shot)
  end

  def nova
    @novas -= 1
    @safe_for = 1
    @battle.shock_wave(position, reach: 600)
  end

  def hurt
    return if @safe_for > 0

    @shields -= 1
    @safe_for = 2
    @battle.ship_hurt
    GMR.destroy(self) unless alive?
  end
end
