# A picture that stands on the ground, in front of whatever is further up the screen.
class Figure
  attr_reader :transform

  def initialize(image, position, frames: 1)
    @transform = Transform2D.new(position: position)
    @sprite = Sprite.new(Look.image(image), @transform)
    cut(frames) if frames > 1
    @transform.origin = [@sprite.width / 32.0, @sprite.height / 16.0 - 0.25]
  end

  def position
    transform.position
  end

  def update(world); end

  def draw
    transform.z = transform.y
    @sprite.draw
  end

  private

  def cut(frames)
    @sprite.source_rect = Rect.new(0, 0, @sprite.width / frames, @sprite.height)
    @sprite.play_animation(frames: 0...frames, fps: 8, columns: frames)
  end
end
