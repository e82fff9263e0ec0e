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
      ui.panel(margin: 8, padding: [10, 6], height: 42, gap: 0, justify: :center) do
        gauge(ui, "SHIELDS", @battle.ship.shields, CYAN)
        gauge(ui, "NOVAS", @battle.ship.novas, AMBER)
      end
      ui.row(anchor: :top_right, margin: 8, gap: 6) do
        ui.panel(width: 100, padding: [10, 4], gap: 0, align: :end, justify: :center) do
          ui.label @battle.score, size: 17, color: :white
          ui.label "#{@battle.bullets.count} bullets", size: 14
        end
        ui.button("||", size: 18, width: 42, focusable: false) { @battle.open_menu }
      end
      boss_bar(ui, @battle.mission.boss)
      banner(ui) if banner_alpha > 0 && SceneManager.current == @battle
    end
  end

  private

  def banner(ui)
    ui.label @banner, anchor: :top, margin: 80, size: 30, color: [255, 255, 255, banner_alpha]
  end

  def gauge(ui, name, count, color)
    ui.row(gap: 3, align: :center) do
      ui.label name, size: 14, width: 58
      count.times { ui.bar 1, width: 12, height: 6, color: color }
    end
  end

  def boss_bar(ui, boss)
    return if boss.nil? || boss.gone?

    ui.panel(anchor: :top, margin: [0, 54], width: 280, padding: [10, 7]) { ui.bar boss.health, height: 5, color: PINK }
  end
end
