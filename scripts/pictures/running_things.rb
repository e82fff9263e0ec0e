# Starts timers in three ways, and notes when each ticks.
class Ticking < Scene
  attr_reader :ticks

  def initialize
    super
    @ticks = Hash.new { |ticks, name| ticks[name] = [] }
    tick("made in its initialize")
  end

  def init
    tick("made in its init")
    tick("the same, with persist").persist if (@loads = @loads.to_i + 1) == 1
  end

  def tick(name)
    key = [name, name.end_with?("init") ? @loads.to_i : 0]
    Timer.every(0.2) { ticks[key] << Time.elapsed }
  end
end

test "running things" do
  scene = Ticking.new
  stages = { "is loaded" => -> { SceneManager.load(scene) },
             "is covered" => -> { SceneManager.push(Scene.new) },
             "is on top again" => -> { SceneManager.pop },
             "has unloaded" => -> { SceneManager.load(Scene.new) },
             "is loaded again" => -> { SceneManager.load(scene) } }
  stages.each_value do |change|
    change.call
    step 60
  end
  ticks = scene.ticks.transform_values(&:dup)
  rows = ["made in its init", "made in its initialize", "the same, with persist"]

  figure "running-things", 160 do
    label("A scene", 14, 26, align: :left)
    stages.each_key.with_index do |stage, i|
      panel(170 + i * 108, 12, 105, 136)
      note(stage, 222 + i * 108, 26, :white, align: :center)
    end
    ["a timer from init", "one from initialize", "one with persist"].each_with_index do |name, row|
      note(name, 14, 64 + row * 32)
    end
    note("a new timer", 654, 45, GOLD, align: :center)
    ticks.each do |(name, load), times|
      y = 64 + rows.index(name) * 32
      times.each { |time| Graphics.draw_circle(158 + time * 108, y, 6, [BLUE, GOLD][load]) }
    end
  end
end
