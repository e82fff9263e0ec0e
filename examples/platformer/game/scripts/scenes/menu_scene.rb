# Dims the forest, and shows a column that a subclass fills in `contents`.
class MenuScene < Scene
  transparent

  def draw
    Graphics.draw_rect(0, 0, Window.ui_width, Window.ui_height, "#1a122896")
    UI.draw { |ui| ui.column(anchor: :center, align: :center, gap: 10) { contents(ui) } }
  end
end
