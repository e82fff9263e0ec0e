def options_panel(ui, anchor)
  ui.panel(anchor: anchor, margin: 30) do
    ui.label "Options", align: :center
    ui.slider("Music", 0.7, autofocus: true)
    ui.slider("Sounds", 0.4)
    ui.toggle("Fullscreen", true)
    ui.select("Language", :en, among: { en: "English" })
    ui.binding("Jump", :jump)
    ui.button("Back")
  end
end

test "menus" do
  Input.map(:jump, :space)
  UI.theme.size = 20
  figure "menus", 336 do
    %i[en ar].each do |locale|
      I18n.locale = locale
      UI.draw { |ui| options_panel(ui, :left) }
    end
  end
end

def other_widgets(ui)
  ui.column(grow: 1, gap: 6) do
    ui.row(gap: 8) do
      ui.image(Texture.load("images/fox.png"), source_rect: Rect.new(0, 0, 28, 20), width: 56)
      ui.label("A label wraps where it has no more room.")
    end
    ui.bar(0.7, color: GREEN)
    ui.field("", placeholder: "A field")
    ui.toggle("A toggle", false)
    ui.slider("A slider", 0.3)
    ui.select("A select", 2, among: { 2 => "Normal" })
  end
end

test "widgets" do
  UI.theme.size = 20
  Window.set_size(WIDTH, 240)
  game.define_singleton_method(:draw) do
    Graphics.clear(PAPER)
    UI.draw do |ui|
      ui.row(grow: 1, padding: 14, gap: 20, style: { background: PANEL }) do
        other_widgets(ui)
        ui.column(width: 150, gap: 13) do
          %w[Button Hovered Focused Pressed Disabled].each do |look|
            ui.button(look, autofocus: look == "Focused", disabled: look == "Disabled")
          end
        end
        ui.scroll(count: 30, width: 170, gap: 2) { |i| ui.button("Row #{i + 1}") }
      end
    end
  end
  step
  send_input "touch_down 0 #{UI.find('Pressed').rect.center.to_a.join(' ')}"
  send_input "mouse_move #{UI.find('Hovered').rect.center.to_a.join(' ')}"
  step
  assert_screenshot "widgets", tolerance: 0.02
end
