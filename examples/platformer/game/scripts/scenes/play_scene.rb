class PlayScene < Scene
  GOLD = [255, 224, 96].freeze
  EMBER = [255, 160, 80].freeze

  def self.clock(seconds)
    format("%<minutes>d:%<seconds>04.1f", minutes: seconds / 60, seconds: seconds.floor(1) % 60)
  end

  attr_reader :world, :touch_controls

  def init
    @world = World.new
    @coin = Texture.load("images/coin.png")
    @touch_controls = Input.touch_controls(stick: %i[left right], buttons: { jump: "Jump" })
    Input.on(:pause) { open_menu }
  end

  def update(dt)
    world.update(dt)
  end

  def draw
    world.draw
    UI.draw do |ui|
      ui.row(width: "100%", padding: [12, 8], gap: 8, align: :center) do
        ui.image @coin, source_rect: Rect.new(0, 0, 12, 12), width: 18, height: 18
        ui.label "#{world.coins_taken} / #{world.coins}", color: GOLD, grow: 1
        ui.label PlayScene.clock(world.seconds)
        ui.button("||", width: 42, focusable: false) { open_menu }
      end
    end
  end

  def open_menu
    SceneManager.push(PauseScene.new)
  end
  alias on_focus_lost open_menu
end
