class ResultScene < Scene
  transparent
  input_context :menu

  attr_reader :headline
  attr_accessor :counted

  def initialize(headline, score)
    super()
    @headline = headline
    @score = score
    @counted = 0
  end

  def init
    Assets.music(:title)
    @record = @score > Storage.get(:high_score)
    Storage.set(:high_score, @score) if @record
    Tween.to(self, :counted, @score, duration: 1, ease: :out_cubic)
    Timer.after(1.5) { @ready = true } # so that a last shot does not press a button
  end

  def draw
    Theme.veil
    UI.draw do |ui|
      ui.column(anchor: :center, align: :center, gap: 7) do
        ui.label headline, size: 48
        ui.label counted.round, size: 44, color: Theme::GOLD
        ui.label @record ? "A new high score" : "Best: #{Storage.get(:high_score)}"
        ui.column(width: 160, gap: 7, disabled: !@ready) do
          ui.button("Play again", autofocus: true) { SceneManager.load(PlayScene.new) }
          ui.button("Title") { SceneManager.load(TitleScene.new) }
        end
      end
    end
  end
end
