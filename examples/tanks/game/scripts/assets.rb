module Assets
  # Keeping them spares reading an image again each time that its last sprite has gone.
  def self.texture(name)
    (@textures ||= {})[name] ||= Texture.load("images/#{name}.png")
  end

  # A sprite that turns about its middle. `frame` picks from a row of `frames`.
  def self.sprite(name, transform, frame: 0, frames: 1)
    image = texture(name)
    width = image.width / frames
    Sprite.new(image, transform).tap do |sprite|
      sprite.source_rect = Rect.new(frame * width, 0, width, image.height)
      sprite.center_origin
    end
  end

  def self.play(name, volume: 0.6)
    sound = Sound.load("sounds/#{name}.wav")
    sound.volume = volume
    sound.play
  end

  def self.music(name)
    Music.load("sounds/#{name}.ogg", volume: 0.5, loop: true).play
  end
end
