class Naming < Menu
  USUAL = "Wren".freeze

  def init
    @name = ""
  end

  private

  def contents(ui)
    ui.image(Look.image(:hero_portrait), width: 96, height: 96, align: :center)
    heading(ui, "menu.ask_name")
    ui.field(@name, id: :name, max: 12, placeholder: USUAL, autofocus: true, on_submit: ->(_) { start }) do |name|
      @name = name
    end
    ui.grid(columns: 2, gap: 6) do
      button(ui, :begin) { start }
      back(ui)
    end
  end

  def start
    name = @name.strip.empty? ? USUAL : @name.strip
    SceneManager.load(World.new(Adventure.deserialize({ name: name })), transition: :fade)
  end
end
