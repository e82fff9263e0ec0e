require_relative "menu"

# The bag and the quest log, and the way to the other menus.
class Journal < Menu
  def initialize(adventure, picture)
    super()
    @adventure = adventure
    @picture = picture
    @page = :bag
  end

  private

  def contents(ui)
    ui.grid(columns: 2, gap: 6) do
      %i[bag quests].each { |page| button(ui, page, color: page == @page ? Look::GOLD : Look::PALE) { @page = page } }
    end
    ui.column(id: [:page, @page], height: 150, gap: 6, justify: :center) { @page == :bag ? bag(ui) : quests(ui) }
    ui.grid(columns: 3, gap: 6) do
      button(ui, :save) { SceneManager.push(Slots.new(@adventure, @picture)) }
      button(ui, :options) { SceneManager.push(Options.new) }
      button(ui, :title) { SceneManager.load(Title.new, transition: :fade) }
    end
    back(ui)
  end

  def bag(ui)
    ui.row(justify: :between, align: :center) do
      ui.grid(columns: 4, gap: 4) { Adventure::HAND.times { |index| slot(ui, index) } }
      ui.column(align: :center, gap: 2, grow: 1) do
        ui.label(I18n.t("menu.hand"), size: 14, color: Look::PALE)
        slot(ui, Adventure::HAND)
      end
    end
    ui.label(I18n.t("menu.drag"), size: 14, color: Look::PALE, align: :center)
  end

  def slot(ui, index)
    item = @adventure.bag[index]
    ui.stack(id: [:slot, index], width: 52, height: 52, style: { background: UI.theme.button }, autofocus: index == 0,
             tooltip: item && I18n.t("items.#{item}"), on_click: -> { @adventure.use(index) },
             drag: item && index, on_drop: ->(from) { @adventure.swap(from, index) }) do
      ui.image(Look.image(item), width: 48, height: 48, anchor: :center) if item
    end
  end

  def quests(ui)
    ui.label(I18n.t("menu.no_quests"), color: Look::PALE, align: :center) if @adventure.quests.empty?
    @adventure.quests.each do |quest, state|
      task = state == "done" ? "quests.done" : "quests.#{quest}.task"
      ui.label(I18n.t("quests.#{quest}.name"), color: state == "done" ? Look::PALE : Look::GOLD)
      ui.label(I18n.t(task, glowcaps: @adventure.bag.count("glowcap")), size: 15, margin: [12, 0, 0, 6])
    end
  end
end
