# Three saved games. Given an adventure and its picture it saves, and otherwise it loads.
class Slots < Menu
  def initialize(adventure = nil, picture = nil)
    super()
    @adventure = adventure
    @picture = picture
    @slots = (1..3).map { |number| SaveSlot.new(number, Adventure) }
  end

  private

  def choose(slot)
    @unsaved = nil
    @adventure ? slot.save(@adventure, picture: @picture) : SceneManager.load(World.new(slot.data), transition: :fade)
  rescue IOError
    @unsaved = slot
  end

  def caption(slot)
    return "menu.not_saved" if slot == @unsaved
    return "menu.damaged" if slot.damaged?

    slot.empty? ? "menu.empty" : "places.#{slot.data.place}"
  end

  def contents(ui)
    heading(ui, @adventure ? "menu.save" : "menu.load")
    ui.column(gap: 6, autofocus: true) do
      @slots.each { |slot| row(ui, slot) }
      back(ui)
    end
  end

  def row(ui, slot)
    saved = slot.data
    ui.row(id: [:save, slot.name], height: 66, padding: 6, gap: 10, align: :center, disabled: !(@adventure || saved),
           style: { background: UI.theme.button }, on_click: -> { choose(slot) }) do
      ui.stack(width: 96, height: 54, style: { background: Look::NIGHT }) do
        ui.image(slot.thumbnail, width: 96, height: 54) if slot.thumbnail
      end
      ui.column(grow: 1) do
        ui.label("#{slot.name}. #{saved&.name}")
        ui.label(I18n.t(caption(slot)), size: 14, color: Look::PALE)
      end
    end
  end
end
