# The player. Lengths are in tiles, and times in seconds.
class Fox < Thing
  SPEED = 8.5
  GRIP = { ground: 70, air: 45 }.freeze
  JUMP_SPEED = 19.6 # nearly three and a half tiles high
  FASTEST_FALL = 24
  # A jump still counts this long after leaving a ledge, or this long before landing.
  COYOTE_TIME = 0.1
  JUMP_BUFFER = 0.12

  attr_reader :body
  attr_accessor :checkpoint

  def initialize(world, spot)
    super
    dress :fox, pivot: [15, 19], clip: :idle
    transform.z = 2
    @checkpoint = position
    @area = Area.new(transform, Rect.new(-0.35, -0.85, 0.7, 0.85), tags: [:fox])
    @body = Body.new(@area).on_land { land }
    @since_ground = @since_press = Float::INFINITY
  end

  def update(dt)
    return if hurt?

    run(dt)
    jump(dt)
    @animator.play(pose)
    hurt if world.deadly?(position - Vec2.new(0, 0.5))
  end

  def draw
    super unless hurt?
  end

  def leap(speed = JUMP_SPEED)
    body.velocity_y = -speed
    @since_ground = @since_press = Float::INFINITY
    squash 0.75, 1.25
  end

  def falling?
    @animator.current == :fall
  end

  def hurt?
    !@area.enabled?
  end

  def hurt
    @area.enabled = false
    body.velocity = [0, 0]
    body.gravity_scale = 0
    sound :ouch
    world.sparks.burst(:fur, position)
    world.camera.shake(strength: 0.2)
    Timer.after(0.7) do
      transform.world_position = checkpoint
      @area.enabled = true
    end
  end

  private

  def run(dt)
    steer = Input.axis(:left, :right)
    grip = GRIP[body.grounded? ? :ground : :air]
    body.velocity_x = Mathf.move_toward(body.velocity_x, steer * SPEED, grip * dt)
    @sprite.flip_x = steer < 0 unless steer == 0
    transform.x = transform.x.clamp(0.5, world.level.width - 0.5)
  end

  def jump(dt)
    @since_ground = body.grounded? ? 0 : @since_ground + dt
    @since_press = Input.action_pressed?(:jump) ? 0 : @since_press + dt
    if @since_ground <= COYOTE_TIME && @since_press <= JUMP_BUFFER
      leap
      sound :jump
    end
    body.gravity_scale = weight
    body.velocity_y = FASTEST_FALL if body.velocity_y > FASTEST_FALL
  end

  # Letting go of the button cuts a jump short, and a fall is quicker than a rise.
  def weight
    return 1.3 if body.velocity_y >= 0

    Input.action_down?(:jump) ? 1 : 3
  end

  def pose
    return body.velocity_y < 0 ? :jump : :fall unless body.grounded?

    body.velocity_x.abs > 1 ? :run : :idle
  end

  def land
    return if @since_ground < 0.15

    squash 1.25, 0.75
    sound :land
    world.sparks.burst(:dust, position)
  end

  def squash(x, y)
    @sprite.transform.scale = [x, y]
    Tween.to(@sprite.transform, :scale, Vec2.new(1, 1), duration: 0.2, ease: :out_quad)
  end
end
