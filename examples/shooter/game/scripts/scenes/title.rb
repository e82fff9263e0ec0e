class Title < Scene
  include Lettering

  def init
    @backdrop = Backdrop.new
    @halo = Emitter.new(Transform2D.new(x: CENTER.x, y: 185),
                        rate: 120, life: 1..2.5, area: [-230, -14, 460, 28], speed: 4..26,
                        texture: Assets.image(:glow), size: 50..110, color: [CYAN, PINK],
                        alpha: [0, 0.16, 0], blend: :add)
    Input.on(:start) { SceneManager.load(Battle.new) }
  end

  def update(dt)
    @backdrop.update(dt)
  end

  def draw
    @backdrop.draw
    @halo.draw
    centered("AFTERGLOW", 140, 84, :white)
    panel(250, 290, 460, 130)
    centered("Arrows fly    Shift creeps    Space fires", 310, 18, PALE)
    centered("X sets off a nova, which clears the bullets", 338, 18, PALE)
    centered("Press Enter", 376, 24, CYAN)
  end
end
