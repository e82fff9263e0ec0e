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
    @menu = Menu.new(440, "Play again" => -> { SceneManager.load(PlayScene.new) },
                          "Title" => -> { SceneManager.load(TitleScene.new) })
  end

  def update(_dt)
    @menu.update
  end

  def draw
    middle = Window.ui_width / 2
    UI.dim(150)
    UI.text(headline, middle, 180, 96)
    UI.text(counted.round.to_s, middle, 290, 88, UI::GOLD)
    UI.text(@record ? "A new high score" : "Best: #{Storage.get(:high_score)}", middle, 370, 32)
    @menu.draw
  end
end
