require_relative "menu"

class Ending < Menu
  def initialize(adventure)
    super()
    @adventure = adventure
  end

  private

  def contents(ui)
    ui.image(Look.image(:ember), width: 64, height: 64, align: :center)
    heading(ui, "ending.title")
    ui.label(I18n.t("ending.slimes", name: @adventure.name, count: @adventure.slimes), align: :center)
    button(ui, :stay, autofocus: true) { SceneManager.pop }
    button(ui, :title) { SceneManager.load(Title.new, transition: :fade) }
  end
end
