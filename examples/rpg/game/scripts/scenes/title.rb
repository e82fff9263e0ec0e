class Title < Scene
  def init
    @village = Village.new(Adventure.deserialize({}))
    @camera = Camera.new(target: Village::HEARTH - [0, 0.8], bounds: @village.bounds)
    @logo = Text.new("Emberwick", size: 64, color: Look::GOLD, outline: 3, outline_color: Look::NIGHT, shadow: [0, 4])
    Audio.listener = @camera
    Audio.bus(:sound).reverb = 0
    Music.load("sounds/village.ogg", loop: true).play(crossfade: 1)
  end

  def draw
    @camera.view_height = Look.view_height
    @camera.use { @village.draw }
    return unless SceneManager.current == self

    UI.draw do |ui|
      ui.label(@logo, anchor: :top, margin: 28)
      ui.grid(columns: 3, anchor: :bottom, margin: 16, width: 328, gap: 6, autofocus: true) do
        { new_game: Naming, load: Slots, options: Options }.each do |key, menu|
          ui.button(I18n.t("menu.#{key}"), id: key) { SceneManager.push(menu.new) }
        end
      end
    end
  end
end
