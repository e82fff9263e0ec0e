module GMR
  module Internal
    # The console's input line, with its history and scroll position.
    class ConsoleEditor
      HISTORY = 200
      PAGE = 8
      SHIFTS = %i[left_shift right_shift].freeze
      CONTROLS = %i[left_control right_control left_super right_super].freeze
      KEYS = {
        enter: :submit, keypad_enter: :submit, tab: :complete, backspace: :erase_back,
        delete: :erase_forward, left: :move_left, right: :move_right, home: :move_home,
        end: :move_end, up: :recall_older, down: :recall_newer, page_up: :page_up,
        page_down: :page_down
      }.freeze
      CONTROL_KEYS = { a: :move_home, e: :move_end, c: :discard, u: :discard, l: :clear_screen, v: :paste }.freeze

      # `scroll` is the number of lines that are hidden below the view.
      attr_reader :text, :cursor, :scroll

      def initialize(shell)
        @shell = shell
        @history = []
        @held = []
        @scroll = 0
        discard
      end

      def key_down(key)
        @held |= [key] if SHIFTS.include?(key) || CONTROLS.include?(key)
        action = (held?(CONTROLS) ? CONTROL_KEYS : KEYS)[key]
        send(action) if action
      end

      def key_up(key)
        @held.delete(key)
      end

      def type(letters)
        @text = @text[0, @cursor] + letters + @text[@cursor..]
        @cursor += letters.size
      end

      def scroll_by(lines)
        @scroll = (@scroll + lines).round.clamp(0, [Terminal.line_count - 1, 0].max)
      end

      private

      def held?(keys)
        !(@held & keys).empty?
      end

      def replace(text)
        @text = text
        move_end
      end

      def discard
        @recalled = @history.size
        replace("")
      end

      def submit
        return type("\n") if held?(SHIFTS) || @shell.unfinished?(@text)

        entry = @text
        @history << entry unless entry.strip.empty? || entry == @history.last
        @history.shift if @history.size > HISTORY
        @scroll = 0
        discard
        @shell.run(entry)
      end

      def complete
        word, matches = @shell.completions(@text[0, @cursor])
        return if matches.empty?

        shared = matches.first
        shared = shared.chop until matches.all? { |match| match.start_with?(shared) }
        Console.println(matches.first(60).join("   ")) if shared == word && matches.size > 1
        type(shared[word.size..])
      end

      # What is pasted waits for Enter, even if it ends a line.
      def paste
        type(System.clipboard.chomp.gsub("\t", "  ").delete("\x00-\x09\x0b-\x1f\x7f"))
      end

      def erase_back
        return if @cursor == 0

        move_left
        erase_forward
      end

      def erase_forward
        @text = @text[0, @cursor] + (@text[(@cursor + 1)..] || "")
      end

      def move_left
        @cursor -= 1 if @cursor > 0
      end

      def move_right
        @cursor += 1 if @cursor < @text.size
      end

      def move_home
        @cursor = 0
      end

      def move_end
        @cursor = @text.size
      end

      def recall_older
        return if @recalled == 0

        @draft = @text if @recalled == @history.size
        replace(@history[@recalled -= 1])
      end

      def recall_newer
        replace(@history[@recalled += 1] || @draft) if @recalled < @history.size
      end

      def page_up
        scroll_by(PAGE)
      end

      def page_down
        scroll_by(-PAGE)
      end

      def clear_screen
        @scroll = 0
        Console.clear
      end
    end
  end
end
