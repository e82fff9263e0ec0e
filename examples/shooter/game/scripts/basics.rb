# The part of the world that is played in. A unit is a pixel of its images.
FIELD = Rect.new(0, 0, 960, 540)
CENTER = Vec2.new(FIELD.w / 2, FIELD.h / 2)

CYAN = "#4fe3ff".freeze
BLUE = "#3050ff".freeze
PINK = "#ff4fa3".freeze
AMBER = "#ffb13d".freeze
PALE = "#b9c6ee".freeze

# The game's images and sounds, each loaded once.
module Assets
  def self.image(name)
    (@images ||= {})[name] ||= Texture.load("images/#{name}.png").tap { |it| it.filter = :bilinear }
  end

  def self.sprite(name, transform)
    Sprite.new(image(name), transform).tap(&:center_origin)
  end

  def self.play(name)
    sound = (@sounds ||= {})[name] ||= Sound.load("sounds/#{name}.wav")
    sound.play(pitch: rand(0.9..1.1))
  end
end
