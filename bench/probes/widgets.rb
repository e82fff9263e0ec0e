# How long does a screen of 200 widgets take to declare, lay out and paint? In the second half, every
# text changes its width in every frame, so that all of it is laid out again.
def init
  Window.set_size(1920, 1080)
  UI.theme.size = 20
  @names = Array.new(400) { |i| "Item #{i * 37}" }
  @times = []
end

def draw_panel(ui, first)
  ui.panel(grow: 1) do
    8.times do |row|
      i = first + row * 5
      ui.label(@names[i])
      ui.button(@names[i + 1], tooltip: "Press it") { @pressed = i }
      ui.toggle(@names[i + 2], @on) { |on| @on = on }
      ui.slider(@names[i + 3], 0.5, step: 0.1) { |value| @value = value }
      row.even? ? ui.bar(0.4) : ui.field(@names[i + 4], id: i) { |text| @text = text }
    end
  end
end

def draw
  shift = @times.size < 200 || Time.frame.even? ? 0 : 199
  started = Time.now
  UI.draw { |ui| ui.row(grow: 1, gap: 8) { 5.times { |panel| draw_panel(ui, panel * 40 + shift) } } }
  @times << (Time.now - started)
  return if @times.size < 400

  still, changing = @times.each_slice(200).map { |times| times.sort[100] * 1000 }
  puts format("widgets: 200 in %<still>.2f ms, and in %<changing>.2f ms when every text changes",
              still: still, changing: changing)
  System.quit
end
