class Ending < Scene
  transparent

  attr_reader :verdict

  def initialize(verdict, score)
    super()
    @verdict = verdict
    @score = score
  end

  def init
    Storage[:best] = @best = [@score, Storage.get(:best)].max
  end

  def draw
    UI.draw do |ui|
      ui.panel(anchor: :center, width: 460, padding: 28, gap: 20, align: :center) do
        ui.label verdict, size: 40, color: :white
        ui.label "Score #{@score}    Best #{@best}", size: 20, color: AMBER
        ui.button("Fly again", size: 24, width: 200, autofocus: true) { SceneManager.load(Battle.new) }
      end
    end
  end
end
