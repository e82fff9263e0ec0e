class Battle < Scene
  attr_accessor :score
  attr_reader :ship, :enemies, :bullets, :fireworks, :mission, :hud, :view, :touch_controls

  def init
    @score = 0
    @view = View.new
    @backdrop = Backdrop.new
    @lens = Lens.new
    @fireworks = Fireworks.new
    @bullets = Bullets.new
    @enemies = []
    @ship = Ship.new(self)
    @hud = Hud.new(self)
    @mission = Mission.new(self)
    @touch_controls = Input.touch_controls(stick: %i[left right up down], buttons: { fire: "Fire", nova: "Nova" })
    Input.on(:pause) { open_menu }
  end

  def update(dt)
    mission.advance(dt)
    [@backdrop, *enemies, bullets, ship].each { |thing| thing.update(dt) }
    enemies.reject!(&:gone?)
  end

  def draw
    view.show do
      @backdrop.draw
      Graphics.draw_rect_outline(FIELD.inflate(2), "#{PALE}50")
      Graphics.clip(FIELD) { [ship, bullets, *enemies, fireworks].each(&:draw) }
    end
    hud.draw
    @lens.apply
  end

  def open_menu
    SceneManager.push(Pause.new)
  end
  alias on_focus_lost open_menu

  # Turns the bullets within reach to glitter.
  def shock_wave(point, reach: FIELD.w * 2)
    bullets.sweep(point, reach) { |place| fireworks.glitter(place) }
    @lens.shock(view.share_of(point))
    view.camera.shake(strength: 9, duration: 0.5)
    Assets.play(:nova)
  end

  def ship_hurt
    shock_wave(ship.position, reach: 160)
    fireworks.explode(ship.position, ship.alive? ? 1 : 5)
    @lens.jolt
    Assets.play(:hurt)
    finish("Lost in the dark") unless ship.alive?
  end

  # Lets the last explosion play out first. The first verdict stands.
  def finish(verdict)
    Timer.after(2.5) { SceneManager.push(Ending.new(verdict, score)) } unless @finished
    @finished = true
  end
end
