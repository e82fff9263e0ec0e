require_relative "menu_scene"

# Shown over the forest when the fox is home.
class HomeScene < MenuScene
  def initialize(world)
    super()
    @world = world
    @ready = false
  end

  def init
    @best = [Storage.get(:best_time, Float::INFINITY), @world.seconds].min
    Storage[:best_time] = @best
    Timer.after(1) { @ready = true } # so that a last jump does not press the button
  end

  def contents(ui)
    ui.label "Home at last", size: 44, color: PlayScene::EMBER
    ui.label "#{@world.coins_taken} of #{@world.coins} coins", size: 21, color: PlayScene::GOLD
    ui.label "#{PlayScene.clock(@world.seconds)}   (best #{PlayScene.clock(@best)})"
    ui.button("Play again", width: 160, disabled: !@ready, autofocus: true) { SceneManager.load(PlayScene.new) }
  end
end
