class PlayScene < Scene
  GOLD = [255, 224, 96].freeze
  EMBER = [255, 160, 80].freeze

  def self.clock(seconds)
    format("%<minutes>d:%<seconds>04.1f", minutes: seconds / 60, seconds: seconds.floor(1) % 60)
  end

  attr_reader :world

  def init
    Music.load("sounds/dusk.ogg", volume: 0.5, loop: true).play
    @world = World.new
    @coin = Texture.load("images/coin.png")
    Input.touch_controls(stick: %i[left right], buttons: { jump: "Jump" })
  end

  def update(dt)
    world.update(dt)
  end

  def draw
    world.draw
    UI.draw do |ui|
      ui.row(margin: 8, gap: 4, align: :center) do
        ui.image @coin, source_rect: Rect.new(0, 0, 12, 12), width: 12, height: 12
        ui.label "#{world.coins_taken} / #{world.coins}", color: GOLD
      end
      ui.label PlayScene.clock(world.seconds), anchor: :top_right, margin: 8
      title(ui)
    end
  end

  private

  # It fades as the fox sets out.
  def title(ui)
    alpha = (255 * Mathf.smoothstep(12, 7, world.fox.position.x)).round
    return if alpha == 0

    fading = { color: [255, 244, 228, alpha], text_shadow: [26, 18, 40, alpha] }
    ui.label "Foxfire", anchor: :top, margin: 30, size: 36, style: fading.merge(color: [*EMBER, alpha])
    ui.label "Find the way home. Run with the arrows, jump with #{Input.label(:jump)}.",
             anchor: :bottom, margin: 12, size: 9, style: fading
  end
end
