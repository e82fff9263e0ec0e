class Battle < Scene
  attr_accessor :score
  attr_reader :ship, :enemies, :bullets, :fireworks, :mission, :hud

  def init
    @score = 0
    @camera = Camera.new(target: CENTER, view_height: FIELD.h)
    @backdrop = Backdrop.new
    @lens = Lens.new
    @fireworks = Fireworks.new
    @bullets = Bullets.new
    @enemies = []
    @ship = Ship.new(self)
    @hud = Hud.new(self)
    @mission = Mission.new(self)
  end

  def update(dt)
    mission.advance(dt)
    [@backdrop, *enemies, bullets, ship].each { |thing| thing.update(dt) }
    enemies.reject!(&:gone?)
  end

  def draw
    @camera.use { [@backdrop, ship, bullets, *enemies, fireworks].each(&:draw) }
    hud.draw
    @lens.apply
  end

  # Turns the bullets within reach to glitter.
  def shock_wave(point, reach: FIELD.w * 2)
    bullets.sweep(point, reach) { |place| fireworks.glitter(place) }
    @lens.shock(point)
    @camera.shake(strength: 9, duration: 0.5)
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
