# One emitter of each kind serves every explosion in a battle.
class Fireworks
  def initialize
    @fire = emitter(:glow, life: 0.3..0.8, speed: 20..230, drag: 3.5, size: [30..60, 50..90, 10],
                           color: ["#ffb060", "#ff5a1a", "#a3205c"], alpha: [0.6, 0.5, 0])
    @sparks = emitter(:spark, life: 0.3..1, speed: 150..700, drag: 2.5, size: [18..34, 4],
                              align: true, color: [:white, AMBER, PINK])
    @rings = emitter(:ring, life: 0.45, size: [10, 130, 180, 200], color: AMBER, alpha: [1, 0])
    @chips = emitter(:spark, life: 0.1..0.3, speed: 150..420, angle: 110..250, size: [20, 4],
                             align: true, color: [:white, CYAN])
    @glitter = emitter(:glow, life: 0.4..1.1, speed: 10..70, size: [10..20, 0], color: [CYAN, BLUE])
  end

  def explode(point, power = 1)
    @fire.burst(22 * power, at: point)
    @sparks.burst(45 * power, at: point)
    @rings.burst(1, at: point)
    Assets.play(:blast)
  end

  def chip(point)
    @chips.burst(4, at: point)
  end

  def glitter(point)
    @glitter.burst(2, at: point)
  end

  def draw
    Graphics.blend(:add) { [@fire, @sparks, @rings, @chips, @glitter].each(&:draw) }
  end

  private

  def emitter(image, **settings)
    Emitter.new(Transform2D.new, texture: Assets.image(image), **settings)
  end
end
