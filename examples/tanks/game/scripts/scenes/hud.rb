# An overlay on PlayScene: armour, score, wave, and the sight.
class Hud < Scene
  def initialize(play)
    super()
    @play = play
  end

  def announce(words)
    @banner = Text.new(words, size: 64, color: Theme::GOLD, outline: 4, outline_color: Theme::INK)
    Timer.after(1.8) { @banner = nil }
  end

  def draw
    battle = @play.battle
    UI.draw do |ui|
      readout(ui, "ARMOUR", anchor: :top_left, margin: 20) { armour(ui, battle.player) }
      ui.row(anchor: :top_right, margin: 20, gap: 10) do
        readout(ui, "WAVE") { ui.label "#{@play.wave} / #{PlayScene::WAVES.size}", color: Theme::GOLD }
        readout(ui, "SCORE", width: 190) { ui.label battle.score, color: Theme::GOLD }
      end
      ui.label @banner, anchor: :top, margin: 100 if @banner
    end
    draw_sight(battle.camera.world_to_screen(battle.player.sight)) unless battle.player.gone?
  end

  private

  def readout(ui, name, **place)
    ui.row(**place, height: 44, padding: [20, 0], gap: 6, align: :center, style: { background: Theme::INK }) do
      ui.label name, size: 20, color: Theme::PALE, grow: 1, margin: [0, 0, 10, 0]
      yield
    end
  end

  def armour(ui, tank)
    tank.model.armour.times do |i|
      ui.image Assets.texture(:disc), width: 18, height: 18, tint: i < tank.health ? "#6fe39a" : "#46516b"
    end
  end

  def draw_sight(at)
    Assets.texture(:sight).draw(at.x - 24, at.y - 24)
  end
end
