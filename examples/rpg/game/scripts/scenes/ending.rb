require_relative "menu"

class Ending < Menu
  def initialize(adventure)
    super()
    @adventure = adventure
    Timer.after(1.5) { @ready = true } # so that hurrying through the last words does not close it
  end

  private

  def contents(ui)
    ui.image(Look.image(:ember), width: 64, height: 64, align: :center)
    heading(ui, "ending.title")
    ui.label(I18n.t("ending.slimes", name: @adventure.name, count: @adventure.slimes), align: :center)
    button(ui, :stay, disabled: !@ready, autofocus: true) { SceneManager.pop }
    button(ui, :title, disabled: !@ready) { SceneManager.load(Title.new, transition: :fade) }
  end
end
