# One line of speech. It pops with the choice that the player made.
class Dialogue < Scene
  transparent

  attr_reader :line

  def initialize(speaker, line, choices, hero_name)
    super()
    @speaker = speaker
    @line = line
    @choices = choices.empty? ? [nil] : choices
    @name = speaker == :hero ? hero_name : I18n.t("people.#{speaker}")
    words = Text.markup(I18n.t("says.#{line}"), values: { name: hero_name }, size: 16, color: "#fff4e0")
    @typing = Typewriter.new(words, speed: 60)
  end

  def draw
    UI.draw do |ui|
      ui.panel(anchor: :bottom, margin: 8, padding: 8, width: [Window.ui_width - 16, 480].min) do
        ui.row(gap: 10) do
          ui.image(Look.image("#{@speaker}_portrait"), width: 72, height: 72, align: :start)
          ui.column(grow: 1, gap: 2) { speech(ui) }
        end
      end
    end
  end

  private

  def speech(ui)
    ui.label(@name, color: Look::GOLD)
    ui.label(@typing.text, reveal: @typing.shown, grow: 1, margin: [0, 0, 0, 2])
    ui.row(gap: 6, justify: :end, size: 16, autofocus: true) do
      @choices.each do |choice|
        ui.button(I18n.t(choice ? "choices.#{choice}" : "menu.next"), id: choice || :next) { answer(choice) }
      end
    end
  end

  # The first press shows the rest of the line.
  def answer(choice)
    @typing.done? ? SceneManager.pop(choice) : @typing.finish
  end
end
