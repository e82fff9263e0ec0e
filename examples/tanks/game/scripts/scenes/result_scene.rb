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
  end

  def draw
    UI.draw do |ui|
      ui.column(**Theme::VEIL, align: :center, justify: :center, gap: 14) do
        ui.label headline, size: 96
        ui.label counted.round, size: 88, color: Theme::GOLD
        ui.label @record ? "A new high score" : "Best: #{Storage.get(:high_score)}"
        ui.button("Play again", width: 280, autofocus: true) { SceneManager.load(PlayScene.new) }
        ui.button("Title", width: 280) { SceneManager.load(TitleScene.new) }
      end
    end
  end
end
