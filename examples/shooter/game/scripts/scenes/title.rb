class Title < Scene
  def init
    @backdrop = Backdrop.new
    @halo = Emitter.new(Transform2D.new(x: CENTER.x, y: 185),
                        rate: 120, life: 1..2.5, area: [-230, -14, 460, 28], speed: 4..26,
                        texture: Assets.image(:glow), size: 50..110, color: [CYAN, PINK],
                        alpha: [0, 0.16, 0], blend: :add)
  end

  def update(dt)
    @backdrop.update(dt)
  end

  def draw
    @backdrop.draw
    @halo.draw
    UI.draw do |ui|
      ui.label "AFTERGLOW", anchor: :top, margin: 140, size: 84, color: :white
      ui.panel(anchor: :bottom, margin: 110, padding: 20, align: :center) do
        ui.label "Arrows fly    Shift creeps    Space fires"
        ui.label "X sets off a nova, which clears the bullets"
        ui.button("Launch", size: 24, width: 200, autofocus: true) { SceneManager.load(Battle.new) }
      end
    end
  end
end
