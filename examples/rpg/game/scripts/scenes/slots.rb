# Three saved games. Given an adventure and its picture it saves, and otherwise it loads.
class Slots < Menu
  Slot = Struct.new(:number, :adventure, :picture, :trouble)

  def initialize(adventure = nil, picture = nil)
    super()
    @adventure = adventure
    @picture = picture
    @slots = (1..3).map { |number| read(number) }
  end

  private

  def read(number)
    slot = Slot.new(number)
    slot.adventure = Adventure.from_json(File.read_text("saves/#{number}.json")) if File.exist?("saves/#{number}.json")
    slot.picture = Texture.load("saves/#{number}.png", root: :data) if slot.adventure
    slot
  rescue StandardError
    slot.tap { slot.trouble = "menu.damaged" unless slot.adventure }
  end

  def write(slot)
    @picture.resize(192, [192 * @picture.height / @picture.width, 1].max).save("saves/#{slot.number}.png")
    File.write_json("saves/#{slot.number}.json", @adventure)
    @slots[slot.number - 1] = read(slot.number)
  rescue IOError
    slot.trouble = "menu.not_saved"
  end

  def choose(slot)
    @adventure ? write(slot) : SceneManager.load(World.new(slot.adventure), transition: :fade)
  end

  def contents(ui)
    heading(ui, @adventure ? "menu.save" : "menu.load")
    ui.column(gap: 6, autofocus: true) do
      @slots.each { |slot| row(ui, slot) }
      back(ui)
    end
  end

  def row(ui, slot)
    saved = slot.adventure
    ui.row(id: [:save, slot.number], height: 66, padding: 6, gap: 10, align: :center, disabled: !(@adventure || saved),
           style: { background: UI.theme.button }, on_click: -> { choose(slot) }) do
      ui.stack(width: 96, height: 54, style: { background: Look::NIGHT }) do
        ui.image(slot.picture, width: 96, height: 54) if slot.picture
      end
      ui.column(grow: 1) do
        ui.label("#{slot.number}. #{saved&.name}")
        ui.label(I18n.t(slot.trouble || (saved ? "places.#{saved.place}" : "menu.empty")), size: 14, color: Look::PALE)
      end
    end
  end
end
