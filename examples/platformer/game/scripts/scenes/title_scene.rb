# The forest stirs behind the title, but nothing updates the fox or the clock.
class TitleScene < Scene
  def init
    @world = World.new
  end

  def draw
    @world.draw
    UI.draw do |ui|
      ui.column(anchor: :center, margin: [0, 0, 0, 150], align: :center, gap: 8) do
        ui.label "Foxfire", size: 56, color: PlayScene::EMBER
        ui.label "Find the way home."
        ui.button("Play", width: 160, autofocus: true) { SceneManager.load(PlayScene.new) }
      end
      ui.label "Arrows run and Space jumps. Or use your thumbs.", anchor: :bottom, margin: 10
    end
  end
end
