# Pushed over PlayScene, which stops, timers and all, but still shows through.
class PauseScene < Scene
  transparent
  input_context :menu

  def init
    @menu = Menu.new(330, "Resume" => -> { SceneManager.pop },
                          "Restart" => -> { SceneManager.load(PlayScene.new) },
                          "Title" => -> { SceneManager.load(TitleScene.new) })
    Input.on(:back) { SceneManager.pop }
  end

  def update(_dt)
    @menu.update
  end

  def draw
    UI.dim(150)
    UI.text("Paused", Window.ui_width / 2, 240, 96)
    @menu.draw
  end
end
