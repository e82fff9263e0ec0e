require_relative "tank"

class Player < Tank
  MODEL = Model.new(paint: :blue, armour: 10, speed: 4, reload: 0.36, shell_speed: 15)

  def initialize(battle, position)
    super(battle, position, MODEL, :player)
  end

  def update(dt)
    super
    direction = Input.vector(:left, :right, :up, :down)
    drive(direction, dt)
    @animator.play(direction == NOWHERE ? :still : :rolling)
    aim(sight, 900 * dt)
    fire if Input.action_down?(:fire) || Input.action_pressed?(:fire)
  end

  # Where the player aims: with the right stick or the mouse, whichever moved last.
  def sight
    stick = Vec2.new(Input.gamepad_axis(:right_x), Input.gamepad_axis(:right_y))
    @stick = nil if @mouse != Input.mouse_position
    @stick = stick.normalized unless stick == NOWHERE
    @mouse = Input.mouse_position
    @stick ? position + @stick * 4 : Input.mouse_world_position
  end

  def hurt(damage)
    super
    battle.camera.shake(strength: 0.12, duration: 0.2)
    Input.rumble(strength: 0.7)
  end

  def repair(amount)
    @health = [health + amount, model.armour].min
    Assets.play(:repair)
  end
end
