# Panels and words, for the battle and the menus.
module Lettering
  private

  def panel(x, y, w, h)
    Assets.image(:panel).draw_nine_slice(x, y, w, h, border: 12)
  end

  def centered(text, y, size, color)
    Graphics.draw_text(text, CENTER.x, y, size, color, align: :center)
  end
end

# The shields, the score, the boss's armor, and the name of each wave.
class Hud
  include Lettering

  attr_accessor :banner_alpha

  def initialize(battle)
    @battle = battle
    @banner_alpha = 0
  end

  def announce(words)
    @banner = words.upcase
    self.banner_alpha = 255
    Tween.to(self, :banner_alpha, 0, duration: 2.2, ease: :in_cubic)
  end

  def draw
    panel(12, 12, 190, 58)
    gauge("SHIELDS", @battle.ship.shields, 22, CYAN)
    gauge("NOVAS", @battle.ship.novas, 44, AMBER)
    tally(right: FIELD.w - 28)
    boss_bar(@battle.mission.boss)
    centered(@banner, 150, 44, [255, 255, 255, banner_alpha]) if banner_alpha > 0
  end

  private

  def gauge(label, count, y, color)
    Graphics.draw_text(label, 28, y, 14, PALE)
    count.times { |i| Graphics.draw_rect(104 + (i * 22), y + 3, 17, 9, color) }
  end

  def tally(right:)
    panel(right - 144, 12, 160, 58)
    Graphics.draw_text(@battle.score.to_s, right, 19, 24, :white, align: :right)
    Graphics.draw_text("#{@battle.bullets.count} bullets", right, 47, 13, PALE, align: :right)
  end

  def boss_bar(boss)
    return if boss.nil? || boss.gone?

    panel(270, 12, 420, 30)
    Graphics.clip(284, 12, 392 * boss.health, 30) do
      49.times { |i| Graphics.draw_rect(284 + (i * 8), 22, 6, 10, PINK) }
    end
  end
end
