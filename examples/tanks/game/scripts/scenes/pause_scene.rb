# Pushed over PlayScene, which stops, timers and all, but still shows through.
class PauseScene < Scene
  transparent
  input_context :menu

  def init
    Input.on(:back) { SceneManager.pop }
  end

  def draw
    UI.draw do |ui|
      ui.column(**Theme::VEIL, align: :center, justify: :center, gap: 14) do
        ui.label "Paused", size: 96
        ui.button("Resume", width: 280, autofocus: true) { SceneManager.pop }
        ui.button("Restart", width: 280) { SceneManager.load(PlayScene.new) }
        ui.button("Options", width: 280) { SceneManager.push(OptionsScene.new) }
        ui.button("Title", width: 280) { SceneManager.load(TitleScene.new) }
      end
    end
  end
end
