class TitleScene < Scene
  input_context :menu

  def init
    Assets.music(:title)
    @battle = Battle.new
    @battle.camera.zoom = 0.6
    @battle.camera.target = [0, -1.8]
    @logo = Assets.sprite(:logo, Transform2D.new(y: 120))
    Tween.from(@logo.transform, :y, -100, duration: 0.9, ease: :out_bounce)
    choices = { "Play" => -> { SceneManager.load(PlayScene.new) } }
    choices["Quit"] = -> { System.quit } unless System.platform == "web"
    @menu = Menu.new(480, choices)
  end

  def update(dt)
    @battle.update(dt)
    @menu.update
  end

  def draw
    @battle.draw
    middle = Window.ui_width / 2
    @logo.transform.x = middle
    @logo.draw
    @menu.draw
    UI.pill(middle - 360, 664, 720, 40, UI::INK)
    UI.text("Drive with WASD, aim and fire with the mouse, or use a gamepad.   " \
            "Best: #{Storage.get(:high_score)}", middle, 684, 24)
  end
end
