# What the manual's diagrams are drawn with. Lengths are pixels.
module Figure
  WIDTH = 720
  PAPER = "#12141f".freeze
  PANEL = "#222639".freeze
  RULE = "#454b69".freeze
  DIM = "#9aa3c2".freeze
  BLUE = "#6ec6ff".freeze
  GOLD = "#ffcd57".freeze
  GREEN = "#6fe39a".freeze
  PINK = "#ff7aa8".freeze

  # Draws one frame with the block, as docs/images/NAME.png.
  def figure(name, height)
    Window.set_size(WIDTH, height)
    game.define_singleton_method(:draw) do
      Graphics.clear(PAPER)
      yield
    end
    step
    assert_screenshot name, tolerance: 0.02
  end

  # `y` is the middle of the first line.
  def label(text, x, y, color = :white, align: :center, size: 17)
    Graphics.draw_text(text.to_s, x.round, (y - size / 2.0).round, size, color, align: align)
  end

  def note(text, x, y, color = DIM, align: :left)
    label(text, x, y, color, align: align, size: 16)
  end

  def panel(x, y, w, h, color = PANEL)
    Graphics.draw_rect(x, y, w, h, color)
  end

  # A word on a coloured box.
  def chip(text, x, y, w, color, height: 24)
    panel(x, y, w, height, color)
    label(text, x + w / 2, y + height / 2, PAPER, size: 16)
  end

  def line(points, color, thickness = 2)
    points.map(&:to_a).each_cons(2) { |a, b| Graphics.draw_line(*a, *b, color, thickness) }
  end

  def arrow(from, to, color = DIM)
    head = Transform2D.new(x: to[0], y: to[1]).look_at(from)
    line([from, head.to_world([8, 0])], color)
    Graphics.draw_triangle(head, 0, 0, 10, -5, 10, 5, color)
  end

  # A cell of the fox's sheet, with its top left corner at x, y.
  def fox(frame, x, y, scale = 2)
    Texture.load("images/fox.png").draw_pro(frame * 28, 0, 28, 20, x + 14 * scale, y + 10 * scale,
                                            28 * scale, 20 * scale, 0)
  end
end

TestCase.include(Figure)
include Figure # rubocop:disable Style/MixinUsage -- for the colours
