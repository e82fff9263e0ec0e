class TitleScene < Scene
  input_context :menu

  # How far above its place the logo still is.
  attr_accessor :drop

  def init
    Assets.music(:title)
    @battle = Battle.new
    @battle.camera.zoom = 0.6
    @battle.camera.target = [0, -1.8]
    @logo = Assets.sprite(:logo, Transform2D.new)
    @drop = 180
    Tween.to(self, :drop, 0, duration: 0.9, ease: :out_bounce)
  end

  def update(dt)
    @battle.update(dt)
  end

  def draw
    @battle.draw
    return unless SceneManager.current == self

    @logo.transform.position = [Window.ui_width / 2, (Window.ui_height / 6) - drop]
    @logo.transform.scale = [Window.ui_width / 880, 0.5].min
    @logo.draw
    UI.draw do |ui|
      ui.column(anchor: :bottom, width: 340, gap: 6, margin: 10) do
        ui.row(gap: 6) do
          ui.button("Play", grow: 2, autofocus: true) { SceneManager.load(PlayScene.new) }
          ui.button("Options", grow: 1) { SceneManager.push(OptionsScene.new) }
          ui.button("Quit", grow: 1) { System.quit } unless System.platform == "web"
        end
        ui.panel(padding: [10, 6], gap: 0, align: :center, size: 15) do
          ui.label "Drive with the keys, and aim and fire with the mouse."
          ui.label "Or use a gamepad, or two thumbs.   Best: #{Storage.get(:high_score)}"
        end
      end
    end
  end
end
