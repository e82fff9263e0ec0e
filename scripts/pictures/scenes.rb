class Title < Scene
  def draw
    label("Press Enter", 78, 55, size: 22)
  end
end

class Play < Scene
  def draw
    panel(0, 0, 156, 110, "#4a7fc0")
    panel(0, 86, 156, 24, "#2c8a5a")
    fox(5, 20, 47)
  end
end

class Pause < Scene
  transparent

  def draw
    panel(0, 0, 156, 110, [0, 0, 0, 150])
    label("Paused", 78, 30, size: 24)
  end
end

test "scenes" do
  stack = []
  changes = [[:load, Title], [:load, Play], [:push, Pause], [:pop]].map do |call, kind|
    SceneManager.send(call, *kind&.new)
    stack = { load: [kind], push: stack + [kind], pop: stack[0..-2] }.fetch(call)
    screen = Canvas.new(156, 110).clear(PANEL).draw_to { SceneManager.draw }
    [kind ? "#{call}(#{kind}.new)" : call, screen, stack]
  end

  figure "scenes", 226 do
    changes.each_with_index do |(call, screen, scenes), i|
      x = 12 + i * 180
      label(call, x + 78, 22)
      screen.draw(x, 40)
      arrow([x - 21, 95], [x - 3, 95]) if i > 0
      scenes.each_with_index do |scene, depth|
        on_top = scene == scenes.last
        chip(on_top ? scene : "#{scene}, paused", x, 190 - depth * 28, 156, on_top ? GREEN : DIM)
      end
    end
  end
end
