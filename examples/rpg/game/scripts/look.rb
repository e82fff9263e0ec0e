# The look of the interface, and the game's pictures and sounds by name.
module Look
  GOLD = "#ffcf70".freeze
  PALE = "#b9a8d6".freeze
  NIGHT = "#140e22".freeze

  def self.image(name)
    Texture.load("images/#{name}.png")
  end

  def self.sound(name)
    Sound.load("sounds/#{name}.wav")
  end

  def self.apply
    %i[sword potion glowcap].each { |item| Text.icons[item] = image(item) }
    UI.theme = { size: 17, control_height: 42, radius: 3,
                 color: "#fff4e0", accent: GOLD, muted: PALE, text_shadow: NIGHT, field: NIGHT,
                 panel: { texture: image(:panel), border: 4 }, button: { texture: image(:button), border: 4 },
                 focus_sound: sound(:tick), press_sound: sound(:tick), change_sound: sound(:tick) }
  end

  # How many tiles a camera shows from top to bottom. No place has more than 32.
  def self.view_height
    [Window.ui_height / 24, 28].min
  end
end
