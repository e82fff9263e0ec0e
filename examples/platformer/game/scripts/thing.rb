# Something that an object in a map stands for. The object's class in Tiled names the subclass.
class Thing
  attr_reader :world, :transform

  def initialize(world, spot)
    @world = world
    @transform = spot.transform
  end

  def position
    transform.world_position
  end

  def update(_dt); end

  def draw
    @sprite.draw
  end

  private

  # Gives it a picture. `pivot` is the pixel that lies on the thing's position.
  def dress(name, pivot:, clip: nil)
    skin = Transform2D.new(parent: transform)
    skin.origin = Vec2.new(*pivot) / Graphics.pixels_per_unit
    @animator = Animator.load("images/#{name}.json", skin).play(clip) if clip
    @sprite = clip ? @animator.sprite : Sprite.new(Texture.load("images/#{name}.png"), skin)
  end

  def when_touched(shape, &block)
    @area = Area.new(transform, shape)
    @area.on_enter(:fox) { |other| block.call(other.owner) }
  end

  # Goes back and forth between two points, until @trip is cancelled.
  def patrol(from, to, **pace)
    @sprite.flip_x = to.x < from.x
    @trip = Tween.to(transform, :position, to, **pace).on_complete { patrol(to, from, **pace) }
  end

  def sound(name, **variation)
    Sound.load("sounds/#{name}.wav", volume: 0.7).play(**variation)
  end

  def vanish
    world.things.delete(self)
    GMR.destroy(self)
  end
end
