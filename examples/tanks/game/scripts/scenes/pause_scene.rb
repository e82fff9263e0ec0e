# Pushed over PlayScene, which stops, timers and all, but still shows through.
class PauseScene < Scene
  transparent
  input_context :menu

  def init
    Input.on(:back) { SceneManager.pop }
  end

  def draw
    return unless SceneManager.current == self

    Theme.veil
    UI.draw do |ui|
      ui.column(anchor: :center, align: :center, gap: 7) do
        ui.label "Paused", size: 48
        ui.button("Resume", width: 160, autofocus: true) { SceneManager.pop }
        ui.button("Restart", width: 160) { SceneManager.load(PlayScene.new) }
        ui.button("Options", width: 160) { SceneManager.push(OptionsScene.new) }
        ui.button("Title", width: 160) { SceneManager.load(TitleScene.new) }
      end
    end
  end
end
