class Pause < Scene
  transparent

  def init
    Input.on(:pause) { SceneManager.pop }
  end

  def draw
    UI.draw do |ui|
      ui.panel(anchor: :center, padding: 20, gap: 10, align: :center, on_cancel: -> { SceneManager.pop }) do
        ui.label "Paused", size: 28, color: :white
        ui.button("Resume", size: 18, width: 160, autofocus: true) { SceneManager.pop }
        ui.button("Restart", size: 18, width: 160) { SceneManager.load(Battle.new) }
      end
    end
  end
end
