# Shown over the forest when the fox is home.
class HomeScene < Scene
  transparent

  def initialize(world)
    super()
    @world = world
  end

  def init
    @best = [Storage.get(:best_time, Float::INFINITY), @world.seconds].min
    Storage[:best_time] = @best
    Timer.after(0.5) { Input.on(:jump) { SceneManager.load(PlayScene.new) } }
  end

  def draw
    middle = Window.ui_width / 2
    Graphics.draw_rect(0, 0, Window.ui_width, UI::HEIGHT, rgb(26, 18, 40, 150))
    UI.text("Home at last", middle, 58, 30, [255, 160, 80])
    UI.text("#{@world.coins_taken} of #{@world.coins} coins", middle, 106, 14, PlayScene::GOLD)
    UI.text("#{UI.clock(@world.seconds)}   (best #{UI.clock(@best)})", middle, 128, 11)
    UI.text("Jump to play again", middle, 168, 9)
  end
end
