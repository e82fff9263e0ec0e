require_relative "tank"

class Player < Tank
  MODEL = Model.new(paint: :blue, armour: 10, speed: 4, reload: 0.36, shell_speed: 15)
  AIM = %i[aim_left aim_right aim_up aim_down].freeze

  def initialize(battle, position)
    super(battle, position, MODEL, :player)
    @mouse = Input.mouse_position
    @stick = Vec2.new(1, 0) unless Input.last_device == :mouse
  end

  def update(dt)
    super
    direction = Input.vector(:left, :right, :up, :down)
    drive(direction, dt)
    @animator.play(direction == NOWHERE ? :still : :rolling)
    aim(sight, 900 * dt)
    fire if Input.action_down?(:fire) || Input.action_pressed?(:fire) || thumb_fires?
  end

  # Where the player aims: with the right stick or the mouse, whichever moved last.
  def sight
    stick = Input.vector(*AIM)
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

  private

  # No finger is left for a button, so the stick that aims fires too.
  def thumb_fires?
    Input.last_device == :touch && Input.vector(*AIM).length > 0.5
  end
end
