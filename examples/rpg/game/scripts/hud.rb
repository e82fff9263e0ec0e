# Hearts, the minimap, the way to the bag, and a passing note.
class Hud
  MAP_SCALE = 1.5

  def initialize(world)
    @world = world
  end

  def show(note)
    @note = note
    @note_ends = Time.elapsed + 2.5
  end

  def draw
    prompt(@world.listener)
    UI.draw do |ui|
      ui.row(id: :journal, anchor: :top_left, margin: 8, padding: [7, 9], align: :center, focusable: false,
             style: { background: UI.theme.panel }, on_click: -> { @world.open_journal }) do
        ui.image(Look.image(:bag), width: 24, height: 24, margin: [0, 0, 2, 0])
        Adventure::HEARTS.times do |i|
          ui.image(Look.image(:heart), width: 16, height: 16, tint: i < @world.adventure.hearts ? :white : "#40386890")
        end
      end
      ui.panel(anchor: :top_right, margin: 8, padding: 3) do
        size = @world.place.bounds.size * MAP_SCALE
        ui.custom(id: :minimap, width: size.x, height: size.y) { |rect| chart(rect) }
      end
      next unless @note && Time.elapsed < @note_ends

      ui.row(anchor: :top, margin: [8, 68, 8, 0], padding: [8, 3], style: { background: "#{Look::NIGHT}c0" }) do
        ui.label(@note, color: Look::GOLD)
      end
    end
  end

  private

  def prompt(person)
    return unless person

    above = @world.camera.world_to_screen(person.position - [0, 2.1])
    label = Input.last_device == :touch ? "A" : Input.label(:act)
    Text.new(label.to_s, size: 13, color: Look::GOLD, outline: 1.5, align: :center).draw(above)
  end

  def chart(rect)
    @world.place.minimap.draw_ex(rect.position, 0, MAP_SCALE)
    @world.place.figures.each do |figure|
      color = case figure
              when Hero then :white
              when Person, Pickup then Look::GOLD
              when Enemy then "#ff5a5a"
              end
      Graphics.draw_circle(rect.position + figure.position * MAP_SCALE, 1.4, color) if color
    end
  end
end
