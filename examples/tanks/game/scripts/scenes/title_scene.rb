class TitleScene < Scene
  input_context :menu

  def init
    Assets.music(:title)
    @battle = Battle.new
    @battle.camera.zoom = 0.6
    @battle.camera.target = [0, -1.8]
    @logo = Assets.sprite(:logo, Transform2D.new(y: 120))
    Tween.from(@logo.transform, :y, -100, duration: 0.9, ease: :out_bounce)
    @menu = Menu.new(480, "Play" => -> { SceneManager.load(PlayScene.new) },
                          "Quit" => -> { System.quit })
  end

  def update(dt)
    @battle.update(dt)
    @menu.update
  end

  def draw
    @battle.draw
    middle = UI.width / 2
    @logo.transform.x = middle
    @logo.draw
    @menu.draw
    UI.pill(middle - 360, 664, 720, 40, UI::INK)
    UI.text("Drive with WASD, aim and fire with the mouse, or use a gamepad.   " \
            "Best: #{Storage.get(:high_score)}", middle, 684, 24)
  end
end
