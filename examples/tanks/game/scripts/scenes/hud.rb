# An overlay on PlayScene: armour, score, wave, and the sight.
class Hud < Scene
  attr_accessor :banner_y

  def initialize(play)
    super()
    @play = play
  end

  def announce(words)
    @banner = words
    @banner_y = -90
    Tween.to(self, :banner_y, 130, duration: 0.5, ease: :out_back).on_complete do
      Tween.to(self, :banner_y, -90, duration: 0.3, delay: 1, ease: :in_back)
    end
  end

  def draw
    battle = @play.battle
    draw_armour(battle.player)
    draw_figure(Window.ui_width - 410, "WAVE", "#{@play.wave} / #{PlayScene::WAVES.size}")
    draw_figure(Window.ui_width - 210, "SCORE", battle.score.to_s)
    UI.pill(Window.ui_width / 2 - 130, banner_y - 36, 260, 72, UI::INK)
    UI.text(@banner, Window.ui_width / 2, banner_y, 56, UI::GOLD)
    draw_sight(battle.camera.world_to_screen(battle.player.sight)) unless battle.player.gone?
  end

  private

  def draw_armour(tank)
    UI.pill(20, 20, 130 + tank.model.armour * 24, 44, UI::INK)
    UI.text("ARMOUR", 40, 42, 20, "#a9b8d6", align: :left)
    tank.model.armour.times do |i|
      UI.disc(140 + i * 24, 42, 9, i < tank.health ? "#6fe39a" : "#46516b")
    end
  end

  def draw_figure(x, label, figure)
    UI.pill(x, 20, 190, 44, UI::INK)
    UI.text(label, x + 20, 42, 20, "#a9b8d6", align: :left)
    UI.text(figure, x + 170, 42, 32, UI::GOLD, align: :right)
  end

  def draw_sight(at)
    Assets.texture(:sight).draw(at.x - 24, at.y - 24)
  end
end
