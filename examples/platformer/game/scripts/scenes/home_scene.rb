# Shown over the forest when the fox is home.
class HomeScene < Scene
  transparent

  def initialize(world)
    super()
    @world = world
    @ready = false
  end

  def init
    @best = [Storage.get(:best_time, Float::INFINITY), @world.seconds].min
    Storage[:best_time] = @best
    Timer.after(0.5) { @ready = true } # so that a last jump does not press the button
  end

  def draw
    UI.draw do |ui|
      ui.column(width: "100%", height: "100%", align: :center, justify: :center, gap: 8,
                style: { background: rgb(26, 18, 40, 150) }) do
        ui.label "Home at last", size: 30, color: PlayScene::EMBER
        ui.label "#{@world.coins_taken} of #{@world.coins} coins", size: 14, color: PlayScene::GOLD
        ui.label "#{PlayScene.clock(@world.seconds)}   (best #{PlayScene.clock(@best)})"
        ui.button("Play again", disabled: !@ready, autofocus: true) { SceneManager.load(PlayScene.new) }
      end
    end
  end
end
