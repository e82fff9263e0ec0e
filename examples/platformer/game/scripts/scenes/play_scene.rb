class PlayScene < Scene
  GOLD = [255, 224, 96].freeze

  attr_reader :world

  def init
    Music.load("sounds/dusk.ogg", volume: 0.5, loop: true).play
    @world = World.new
    @coin = Texture.load("images/coin.png")
  end

  def update(dt)
    world.update(dt)
  end

  def draw
    world.draw
    @coin.draw_pro(0, 0, 12, 12, 14, 14, 12, 12, 0)
    UI.text("#{world.coins_taken} / #{world.coins}", 24, 8, 10, GOLD, align: :left)
    UI.text(UI.clock(world.seconds), Window.ui_width - 10, 8, 10, align: :right)
    draw_title
  end

  private

  # It fades as the fox sets out.
  def draw_title
    alpha = (255 * Mathf.smoothstep(12, 7, world.fox.position.x)).round
    return if alpha == 0

    middle = Window.ui_width / 2
    UI.text("Foxfire", middle, 30, 36, [255, 160, 80], alpha: alpha)
    UI.text("Find the way home. Run with the arrows, jump with Space.", middle, 218, 9,
            alpha: alpha)
  end
end
