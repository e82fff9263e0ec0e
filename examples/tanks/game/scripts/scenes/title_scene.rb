class TitleScene < Scene
  input_context :menu

  def init
    Assets.music(:title)
    @battle = Battle.new
    @battle.camera.zoom = 0.6
    @battle.camera.target = [0, -1.8]
    @logo = Assets.sprite(:logo, Transform2D.new(y: 120))
    Tween.from(@logo.transform, :y, -100, duration: 0.9, ease: :out_bounce)
  end

  def update(dt)
    @battle.update(dt)
  end

  def draw
    @battle.draw
    @logo.transform.x = Window.ui_width / 2
    @logo.draw
    UI.draw do |ui|
      ui.column(anchor: :bottom, align: :center, gap: 12, margin: 16) do
        ui.button("Play", width: 280, autofocus: true) { SceneManager.load(PlayScene.new) }
        ui.button("Options", width: 280) { SceneManager.push(OptionsScene.new) }
        ui.button("Quit", width: 280) { System.quit } unless System.platform == "web"
        ui.panel(padding: [20, 6]) do
          ui.label "Drive with the keys, aim and fire with the mouse, or use a gamepad.   " \
                   "Best: #{Storage.get(:high_score)}", size: 24
        end
      end
    end
  end
end
