# Drives the screen shader, shaders/lens.frag.
class Lens
  MOST_WAVES = 4
  Wave = Struct.new(:x, :y, :strength)

  attr_accessor :damage

  def initialize
    @waves = []
    @damage = 0
    Graphics.screen_shader = @shader = Shader.load("shaders/lens.frag")
  end

  def shock(share_of_screen)
    wave = Wave.new(*share_of_screen.to_a, 1)
    @waves = [wave, *@waves].first(MOST_WAVES)
    Tween.to(wave, :strength, 0, duration: 1.2, ease: :out_quad)
  end

  def jolt
    self.damage = 1
    Tween.to(self, :damage, 0, duration: 0.7, ease: :out_cubic)
  end

  def apply
    @shader.set(waves: @waves.map(&:to_a), damage: damage)
  end
end
