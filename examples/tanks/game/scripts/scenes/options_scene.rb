class OptionsScene < Scene
  transparent
  input_context :menu

  def self.restore
    Audio.music_volume = Storage.get(:music_volume, 1.0)
    Audio.sound_volume = Storage.get(:sound_volume, 1.0)
    Input.bindings = Storage.get(:bindings, {})
  end

  def init
    Input.on(:back) { SceneManager.pop }
  end

  def draw
    Theme.veil
    UI.draw { |ui| ui.panel(anchor: :center, width: 340, padding: 10, gap: 4) { settings(ui) } }
  end

  private

  def settings(ui)
    ui.label "Options", size: 24, align: :center
    ui.slider("Music", Audio.music_volume, autofocus: true) { |it| Storage[:music_volume] = Audio.music_volume = it }
    ui.slider("Sounds", Audio.sound_volume) { |it| Storage[:sound_volume] = Audio.sound_volume = it }
    ui.toggle("Fullscreen", Window.fullscreen?) { |on| Window.fullscreen = on }
    ui.grid(columns: 2, gap: 4) do
      %i[up down left right fire].each do |action|
        ui.binding(action.to_s.capitalize, action) { Storage[:bindings] = Input.bindings }
      end
      ui.button("Back") { SceneManager.pop }
    end
  end
end
