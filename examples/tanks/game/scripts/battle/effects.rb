require_relative "thing"

# An explosion. One of `size` 1 is a tank's.
class Blast < Thing
  def initialize(battle, position, size:)
    super(battle, position, :sky, rotation: rand(360))
    transform.scale = size
    @sprite = Assets.sprite(:blast, transform)
    SpriteAnimation.new(@sprite, frames: 0..8, columns: 5, fps: 20, loop: false,
                                 frame_width: 192, frame_height: 192)
                   .on_complete { remove }.play
    @sprite.center_origin
    Assets.play(size < 0.5 ? :hit : :blast)
    return if size < 0.5

    Mark.new(battle, position, :scorch, scale: size, rotation: rand(360), seconds: 20)
    battle.camera.shake(strength: size * 0.14)
  end
end

# A stain on the ground that fades.
class Mark < Thing
  def initialize(battle, position, image, rotation:, seconds:, scale: 1)
    super(battle, position, :ground, rotation: rotation)
    transform.scale = scale
    @sprite = Assets.sprite(image, transform)
    Tween.to(@sprite, :alpha, 0, duration: seconds, ease: :in_quad).on_complete { remove }
  end
end

# Points that float up from where they were won.
class Popup < Thing
  def initialize(battle, position, words)
    super(battle, position + Vec2.new(0, -1), :sky)
    @words = words
    Tween.to(transform, :y, transform.y - 1.1, duration: 0.9, ease: :out_cubic)
         .on_complete { remove }
  end

  def draw
    [[0.05, Theme::INK], [0, :white]].each do |drop, color|
      Graphics.draw_text(@words, position.x, position.y + drop, 0.6, color, align: :center, z: 9)
    end
  end
end
