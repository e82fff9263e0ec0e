class Pause < Scene
  transparent

  def initialize(castle_number)
    super()
    @castle_number = castle_number
  end

  def init
    Input.on(:pause) { SceneManager.pop }
  end

  def draw
    UI.draw do |ui|
      ui.panel(anchor: :center, width: 200, padding: 20, gap: 10, on_cancel: -> { SceneManager.pop }) do
        ui.label "Paused", size: 26, align: :center
        ui.button("Resume", autofocus: true) { SceneManager.pop }
        ui.button("Restart") { SceneManager.load(Siege.new(@castle_number), transition: :fade) }
      end
    end
  end
end
