class Title < Scene
  def init
    @backdrop = Backdrop.new
    @view = View.new
    @logo = Transform2D.new
    @halo = Emitter.new(@logo,
                        rate: 120, life: 1..2.5, area: [-140, -9, 280, 18], speed: 3..17,
                        texture: Assets.image(:glow), size: 33..73, color: [CYAN, PINK],
                        alpha: [0, 0.16, 0], blend: :add)
  end

  def update(dt)
    @backdrop.update(dt)
  end

  def draw
    @view.show { @backdrop.draw }
    @logo.position = [Window.ui_width / 2, (Window.ui_height / 2) - 70]
    @halo.draw
    Graphics.draw_text("AFTERGLOW", @logo.x, @logo.y - 28, 56, :white, align: :center)
    UI.draw do |ui|
      ui.panel(anchor: :center, margin: [0, 130, 0, 0], padding: 14, gap: 6, align: :center) do
        ui.label "Arrows fly    Shift creeps    Space fires"
        ui.label "X sets off a nova, which clears the bullets"
        ui.label "Or fly with your thumbs"
        ui.button("Launch", size: 18, width: 160, autofocus: true) { SceneManager.load(Battle.new) }
      end
    end
  end
end
