# The shields, the score, the boss's armor, and the name of each wave.
class Hud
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
    UI.draw do |ui|
      ui.panel(margin: 12, width: 190, gap: 6) do
        gauge(ui, "SHIELDS", @battle.ship.shields, CYAN)
        gauge(ui, "NOVAS", @battle.ship.novas, AMBER)
      end
      ui.panel(anchor: :top_right, margin: 12, width: 160, gap: 0, align: :end) do
        ui.label @battle.score, size: 24, color: :white
        ui.label "#{@battle.bullets.count} bullets", size: 13
      end
      boss_bar(ui, @battle.mission.boss)
      ui.label @banner, anchor: :top, margin: 150, size: 44, color: [255, 255, 255, banner_alpha] if banner_alpha > 0
    end
  end

  private

  def gauge(ui, name, count, color)
    ui.row(gap: 4, align: :center) do
      ui.label name, size: 14, width: 68
      count.times { ui.bar 1, width: 17, height: 9, color: color }
    end
  end

  def boss_bar(ui, boss)
    return if boss.nil? || boss.gone?

    ui.panel(anchor: :top, margin: 12, width: 420) { ui.bar boss.health, color: PINK }
  end
end
