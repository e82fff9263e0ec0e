def assert_rects(**expected)
  expected.each { |id, rect| assert_near rect, UI.find(id).rect, 0.01 }
end

test "a row is anchored, and what grows takes the rest" do
  show_ui do |ui|
    ui.row(anchor: :bottom_right, width: 300, height: 50, gap: 10) do
      ui.button("A", id: :a, width: 90)
      ui.button("B", id: :b, grow: 1)
    end
  end
  assert_rects a: [500, 550, 90, 50], b: [600, 550, 200, 50]
end

test "each anchor is a place inside the safe area, and a margin moves away from it" do
  UI.theme.safe_area = [10, 20, 30, 40]
  anchors = %i[top_left top top_right left center right bottom_left bottom bottom_right]
  show_ui do |ui|
    anchors.each { |anchor| ui.custom(id: anchor, anchor: anchor, width: 100, height: 40) }
    ui.custom(id: :moved, anchor: :top_right, margin: [5, 7], width: 100, height: 40)
  end
  corners = [20, 270, 520].product([10, 340, 670]).map(&:reverse)
  anchors.zip(corners) { |anchor, corner| assert_rects anchor => [*corner, 100, 40] }
  assert_rects moved: [665, 27, 100, 40]
end

test "growing shares a known length evenly, whatever the texts, and leaves room where the content decides" do
  show_ui do |ui|
    ui.row(width: "50%", height: 30) do
      ui.button("I", id: :short, grow: 1)
      ui.button("A longer one", id: :long, grow: 3)
    end
    ui.row(anchor: :bottom) { ui.button("Same", id: :grown, grow: 1) }
    ui.button("Same", id: :alone, anchor: :center)
  end
  assert_rects short: [0, 0, 100, 30], long: [100, 0, 300, 30]
  assert_equal UI.find(:alone).rect.w, UI.find(:grown).rect.w
end

test "only a panel has padding and a gap of its own" do
  show_ui do |ui|
    ui.column(id: :column) { 2.times { ui.custom(width: 50, height: 20) } }
    ui.panel(id: :panel) { 2.times { ui.custom(width: 50, height: 20) } }
    ui.panel(id: :given, gap: 8, padding: [1, 2, 3, 4]) { 2.times { |i| ui.custom(id: i, width: 50, height: 20) } }
  end
  assert_rects column: [0, 0, 50, 40], given: [0, 0, 54, 54]
  assert_near [1, 30, 50, 20], UI.find(1).rect
  assert UI.find(:panel).rect.w > 50 && UI.find(:panel).rect.h - UI.find(:panel).rect.w > -10
end

test "a container aligns and justifies its children, and a widget aligns itself" do
  show_ui do |ui|
    ui.column(width: 200, height: 100, align: :center, justify: :between) do
      ui.custom(id: :first, width: 20, height: 10)
      ui.custom(id: :last, width: 20, height: 10, align: :end)
    end
  end
  assert_rects first: [90, 0, 20, 10], last: [180, 90, 20, 10]
end

test "a grid has equal columns, and each row is as high as its highest" do
  show_ui do |ui|
    ui.grid(id: :grid, columns: 2, gap: 10, padding: 5) do
      ui.custom(width: 50, height: 20)
      ui.custom(id: :second, height: 30)
      ui.custom(id: :third, width: 10, height: 10)
    end
  end
  assert_rects grid: [0, 0, 120, 60], second: [65, 5, 50, 30], third: [5, 45, 10, 10]
end

test "a stack is as large as its largest child, and an anchored child floats in any container" do
  show_ui do |ui|
    ui.column(id: :column) do
      ui.stack(id: :stack) do
        ui.custom(id: :small, width: 10, height: 60, anchor: :center)
        ui.custom(width: 100, height: 20)
        ui.custom(id: :veil, grow: 1)
      end
      ui.custom(id: :badge, width: 8, height: 8, anchor: :bottom_right)
    end
  end
  assert_rects column: [0, 0, 100, 60], small: [45, 0, 10, 60], veil: [0, 0, 100, 60], badge: [92, 52, 8, 8]
end

test "a label wraps in the room that it has, and the layout follows each change" do
  words = "one"
  width = 120
  show_ui { |ui| ui.stack { ui.column(id: :column, width: width) { ui.label(words, size: 20) } } }
  assert_equal 20, UI.find(:column).rect.h
  words = "one two three four five six"
  step
  assert UI.find(words).rect.h >= 40
  width = 500
  step
  assert_rects column: [0, 0, 500, 20]
end

test "in a row that is too narrow, a long label wraps and its neighbours keep their sizes" do
  words = "short"
  show_ui { |ui| ui.row(width: 300, align: :start) { ui.label("Ana:").label(words, id: :words).button("OK") } }
  sizes = -> { %w[Ana: OK].flat_map { |text| UI.find(text).rect.to_a.last(2) } }
  before = sizes.call
  words = "a great many words " * 9
  step
  assert_near before, sizes.call, 0.01
  assert_near 300, UI.find("OK").rect.x + UI.find("OK").rect.w, 0.01
  assert UI.find(:words).rect.h > 60
end

test "a widget with an id can move to another container" do
  left = true
  show_ui do |ui|
    ui.column(anchor: :top_left) { ui.custom(id: :piece, width: 10, height: 10) if left }
    ui.grid(columns: 1, anchor: :top_right) { ui.custom(id: :piece, width: 10, height: 10) unless left }
  end
  [790, 0, 790].each do |x|
    left = x == 0
    step
    assert_rects piece: [x, 0, 10, 10]
  end
end

test "an image keeps its shape, and a panel with a scroll stays on the screen" do
  show_ui do |ui|
    ui.image(Texture.load("red.png"), id: :image, source_rect: Rect.new(0, 0, 8, 4), width: 80, anchor: :right)
    ui.panel(id: :panel, padding: 10, gap: 0) do
      ui.custom(width: 100, height: 50)
      ui.scroll(id: :scroll) { 40.times { ui.custom(height: 30) } }
    end
  end
  assert_rects image: [720, 280, 80, 40], panel: [0, 0, 120, 600], scroll: [10, 60, 100, 530]
  assert_pixel :red, 760, 300, 40
end

test "a right-to-left language mirrors the layout, and the keys follow the picture" do
  I18n.locale = :ar
  volume = 5
  show_ui do |ui|
    ui.row(padding: [5, 0, 0, 0], gap: 10) do
      ui.button("A", id: :a, width: 100, height: 40)
      ui.slider("B", volume, id: :b, range: 0..10, step: 1, width: 300, autofocus: true) { |value| volume = value }
    end
  end
  assert_rects a: [695, 0, 100, 40], b: [385, 0, 300, 40]
  press :left
  step
  assert_equal 6, volume
end

test "the layout is in the units of Window.ui_height, and so is a click" do
  Window.ui_height = 300
  clicks = 0
  show_ui { |ui| ui.button("Go", id: :go, anchor: :bottom_right, width: 100, height: 50) { clicks += 1 } }
  assert_rects go: [300, 250, 100, 50]
  click "Go"
  step
  assert_equal 1, clicks
end

test "custom draws in its rect, above its panel, and is cut by a scroll" do
  show_ui do |ui|
    ui.panel(padding: 20) do
      ui.scroll(height: 30) do
        ui.custom(width: 50, height: 100) { |rect| Graphics.draw_rect(*rect.to_a, "#00ff00", layer: 0) }
      end
    end
  end
  assert_pixel "#00ff00", 30, 49
  assert pixel(30, 51)[1] < 100
end

test "what a return cuts short is still shown" do
  game.define_singleton_method(:draw) do
    UI.draw do |ui|
      ui.column do
        ui.label("Before")
        return :early if Time.frame > 0

        ui.label("After")
      end
    end
  end
  step
  assert UI.find("Before").rect.w > 0
  assert_nil UI.find("After")
end

test "a mistake names its cause, its line and the nearest name" do
  kept = nil
  UI.draw { |ui| kept = ui }
  error = assert_refused("UI.draw") { kept.label("Late") }
  assert_includes error.backtrace.join("\n"), "layout_test.rb:#{__LINE__ - 1}"
  assert_refused("id :same") { UI.draw { |ui| ui.label("A", id: :same).button("B", id: :same) } }
  assert_refused(":widht", ":width") { UI.draw { |ui| ui.button("A", widht: 1) } }
  assert_refused(":gap") { UI.draw { |ui| ui.button("A", gap: 1) } }
  assert_refused(":top_rigth", ":top_right") { UI.draw { |ui| ui.row(anchor: :top_rigth) } }
  assert_refused(":acent", ":accent") { UI.draw { |ui| ui.label("A", style: { acent: :red }) } }
  assert_refused("width", "NaN") { UI.draw { |ui| ui.label("A", width: Float::NAN) } }
  assert_refused("50%") { UI.draw { |ui| ui.label("A", width: "half") } }
  assert_refused("String", "nil") { UI.draw { |ui| ui.label(nil) } }
  assert_refused("columns") { UI.draw { |ui| ui.grid(columns: 0) } }
  assert_refused("range") { UI.draw { |ui| ui.slider("A", 0, range: 1..0) } }
  assert_refused("inside another") { UI.draw { UI.draw {} } }
  assert_refused("camera") { test_camera.use { UI.draw {} } }
  nest = ->(ui) { ui.column { nest.call(ui) } }
  assert_refused("limit of 32") { UI.draw(&nest) }
  show_ui { |ui| ui.label("A", id: :same) }
  assert_equal "A", UI.find(:same).text
end
