# A column of choices for keys, mouse or gamepad. `choices` maps each label to what it does.
class Menu
  WIDTH = 280
  ROW = 64

  def initialize(top, choices)
    @top = top
    @choices = choices.to_a
    @index = 0
    @mouse = Input.mouse_position
    Input.on(:previous) { point_at(@index - 1) }
    Input.on(:next) { point_at(@index + 1) }
    Input.on(:confirm) { choose }
  end

  def update
    hovered = @choices.each_index.find do |i|
      Collision.point_in_rect?(Input.mouse_x, Input.mouse_y, *box(i))
    end
    point_at(hovered) if hovered && (@mouse != Input.mouse_position || Input.mouse_pressed?)
    @mouse = Input.mouse_position
    choose if hovered && Input.mouse_pressed?
  end

  def draw
    @choices.each_with_index do |(label, _action), i|
      x, y, w, h = box(i)
      UI.pill(x - 3, y - 3, w + 6, h + 6, i == @index ? UI::GOLD : UI::INK)
      UI.pill(x, y, w, h, UI::INK)
      UI.text(label, x + w / 2, y + h / 2, 32, i == @index ? UI::GOLD : :white)
    end
  end

  private

  def box(index)
    [(Window.ui_width - WIDTH) / 2, @top + index * ROW, WIDTH, ROW - 14]
  end

  def point_at(index)
    Assets.play(:select) if index != @index
    @index = index % @choices.size
  end

  def choose
    Assets.play(:select)
    @choices[@index].last.call
  end
end
