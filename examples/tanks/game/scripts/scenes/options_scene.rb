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
    UI.draw do |ui|
      ui.stack(**Theme::VEIL) { ui.panel(anchor: :center, width: 560) { settings(ui) } }
    end
  end

  private

  def settings(ui)
    ui.label "Options", size: 48, align: :center
    ui.slider("Music", Audio.music_volume, autofocus: true) { |it| Storage[:music_volume] = Audio.music_volume = it }
    ui.slider("Sounds", Audio.sound_volume) { |it| Storage[:sound_volume] = Audio.sound_volume = it }
    ui.toggle("Fullscreen", Window.fullscreen?) { |on| Window.fullscreen = on }
    %i[up down left right fire].each do |action|
      ui.binding(action.to_s.capitalize, action) { Storage[:bindings] = Input.bindings }
    end
    ui.button("Back") { SceneManager.pop }
  end
end
