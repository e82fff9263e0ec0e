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
    Timer.after(1.5) { @ready = true } # so that a last shot does not press the button
  end

  def draw
    UI.draw do |ui|
      ui.panel(anchor: :center, width: 310, padding: 20, gap: 14, align: :center) do
        ui.label verdict, size: 28, color: :white
        ui.label "Score #{@score}    Best #{@best}", size: 16, color: AMBER
        ui.button("Fly again", size: 18, width: 160, disabled: !@ready, autofocus: true) do
          SceneManager.load(Battle.new)
        end
      end
    end
  end
end
