# An overlay on PlayScene: armour, score, wave, the way to the menu, and the sight.
class Hud < Scene
  def initialize(play)
    super()
    @play = play
  end

  def announce(words)
    @banner = Text.new(words, size: 32, color: Theme::GOLD, outline: 2, outline_color: Theme::INK)
    Timer.after(1.8) { @banner = nil }
  end

  def draw
    battle = @play.battle
    UI.draw do |ui|
      ui.column(margin: 10, gap: 4) do
        readout(ui, "ARMOUR") { armour(ui, battle.player) }
        ui.row(gap: 4) do
          readout(ui, "WAVE") { ui.label "#{@play.wave} / #{PlayScene::WAVES.size}", color: Theme::GOLD }
          readout(ui, "SCORE", width: 116) { ui.label battle.score, color: Theme::GOLD }
        end
      end
      ui.button("||", anchor: :top_right, margin: 10, width: 42, focusable: false) { @play.open_menu }
      ui.label @banner, anchor: :top, margin: 70 if @banner && SceneManager.current == @play
    end
    draw_sight(battle.camera.world_to_screen(battle.player.sight)) unless battle.player.gone?
  end

  private

  def readout(ui, name, **place)
    ui.row(**place, height: 24, padding: [10, 0], gap: 3, align: :center, style: { background: Theme::INK }) do
      ui.label name, size: 14, color: Theme::PALE, grow: 1, margin: [0, 0, 5, 0]
      yield
    end
  end

  def armour(ui, tank)
    tank.model.armour.times do |i|
      ui.image Assets.texture(:disc), width: 10, height: 10, tint: i < tank.health ? "#6fe39a" : "#46516b"
    end
  end

  def draw_sight(at)
    Assets.texture(:sight).draw_ex(at.x - 12, at.y - 12, 0, 0.5)
  end
end
