module GMR
  module Internal
    # Draws the console, from the input line upwards.
    class ConsoleView
      INK = [232, 234, 240].freeze
      WARNING = [255, 150, 130].freeze
      ACCENT = [128, 222, 150].freeze

      # Refuses a bad style at once, and not each time the console is drawn.
      def self.checked(style)
        %i[height font_size line_height padding].each do |key|
          next if style[key].nil? && Console::STYLE[key].nil?

          least = key == :padding ? 0 : 1
          next if Internal.number(style[key], key) >= least

          raise ArgumentError, "#{key} must be at least #{least}, got #{style[key]}"
        end
        Overlay.measure("", 1, style[:font])
        style.merge(background: Internal.color(style[:background]))
      end

      def initialize(style)
        @size, @padding, @font, @background = style.values_at(:font_size, :padding, :font, :background)
        @gap = (style[:line_height] || (@size * 1.2)) - @size
        window = Overlay.size
        @width = window.x
        @height = [style[:height] || (window.y * 0.45), window.y].min
        @wrap = [@width - (2 * @padding), 1].max
      end

      def draw(editor)
        Overlay.fill(0, 0, @width, @height, @background)
        Overlay.fill(0, @height, @width, 1, ACCENT)
        y = draw_input(editor)
        (Terminal.line_count - 1 - editor.scroll).downto(0) do |index|
          line = Terminal.line(index)
          y -= Overlay.measure(line, @size, @font, @wrap).y + [@gap, 1 - @size].max
          Overlay.write(line, @padding, y, @size, Terminal.warning?(index) ? WARNING : INK, @font, @wrap)
          break if y < 0
        end
      end

      private

      # Returns the y of its top. A long line slides left to keep the cursor in view.
      def draw_input(editor)
        indent = @padding + width_of("> ")
        composition = Terminal.composition
        before = editor.text[0, editor.cursor] + composition
        text = before + editor.text[editor.cursor..]
        cursor_x = width_of(before.rpartition("\n").last)
        left = indent - [indent + cursor_x - @wrap, 0].max
        top = @height - @padding - height_of(text)
        Overlay.write(">", left - indent + @padding, top, @size, ACCENT, @font)
        Overlay.write(text, left, top, @size, INK, @font)
        draw_cursor(left + cursor_x, top + height_of(before) - @size, width_of(composition))
        top - (@padding / 2.0)
      end

      # What an input method has not finished lies before it, and is underlined.
      def draw_cursor(x, y, composition_width)
        Overlay.fill(x, y, 2, @size, ACCENT)
        Overlay.fill(x - composition_width, y + @size, composition_width, 1, ACCENT) if composition_width > 0
        Terminal.request_text(x, y, 2, @size)
      end

      def width_of(text)
        Overlay.measure(text, @size, @font).x
      end

      def height_of(text)
        Overlay.measure(text, @size, @font).y
      end
    end
  end
end
