# A panel over the scene below, which Escape or B closes. A subclass fills it in `contents`.
class Menu < Scene
  transparent

  def draw
    return unless SceneManager.current == self

    Graphics.draw_rect(0, 0, Window.ui_width, Window.ui_height, "#{Look::NIGHT}a0")
    UI.draw do |ui|
      ui.stack(grow: 1, on_cancel: -> { SceneManager.pop }) do
        ui.panel(anchor: :center, width: 340, padding: 12, gap: 6) { contents(ui) }
      end
    end
  end

  private

  def heading(ui, key)
    ui.label(I18n.t(key), size: 24, color: Look::GOLD, align: :center)
  end

  def button(ui, key, **options, &pressed)
    ui.button(I18n.t("menu.#{key}"), id: key, **options, &pressed)
  end

  def back(ui, **options)
    button(ui, :back, **options) { SceneManager.pop }
  end
end
