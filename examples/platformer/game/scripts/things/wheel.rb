# A room with one door, which turns over to carry the fox across the water. It is a map of its own,
# and its walls, their collision and its coins all follow the one transform.
class Wheel < Thing
  def initialize(world, spot)
    super
    @room = Level.load("maps/wheel.tmx")
    @room.transform.parent = transform
    @room.transform.position = [-@room.width / 2, -@room.height / 2]
    world.populate(@room)
    @stand = Texture.load("images/stand.png")
    when_touched(Circle.new(0, 0, 4.3)) { turn_over(5) }
  end

  # Left to itself, it brings its door round to the fox's side.
  def update(_dt)
    to_fox = world.fox.position - position
    turn_over(2) if to_fox.length > 7 && to_fox.x * transform.forward.x > 0
  end

  def turning?
    @turn&.active?
  end

  def draw
    @stand.draw(position.x - 3.5, position.y - 0.5)
    @room.draw
  end

  private

  def turn_over(seconds)
    return if turning?

    @turn = Tween.to(transform, :rotation, transform.rotation + 180,
                     duration: seconds, delay: 0.4, ease: :in_out_sine)
  end
end
