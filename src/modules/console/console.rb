module GMR
  module Console
    STYLE = { height: nil, background: [16, 18, 24, 235], font_size: 16, line_height: nil,
              padding: 8, font: nil }.freeze
    Command = Struct.new(:help, :block)

    @enabled = @ruby_allowed = System.build_type == "debug"
    @open = false
    @toggle_key = :grave
    @style = STYLE
    @commands = {}

    class << self
      def enable(options = {})
        options.each_key { |key| Internal.unknown!("keyword", key, STYLE.keys) unless STYLE.key?(key) }
        @style = Internal::ConsoleView.checked(STYLE.merge(options))
        @enabled = true
        self
      end

      def disable
        @enabled = @open = false
        self
      end

      def enabled?
        @enabled
      end

      def open?
        @open
      end

      def show
        Internal::Terminal.take_keyboard if @enabled && !@open
        @open = @enabled
        self
      end

      def hide
        @open = false
        self
      end

      def toggle
        @open ? hide : show
      end

      def println(text = "")
        Internal.write_to_console("#{text}\n")
        self
      end

      def clear
        Internal::Terminal.clear
        self
      end

      def register_command(name, help = "", &block)
        raise ArgumentError, "Console.register_command: a block is needed" unless block

        @commands[name.to_s] = Command.new(help.to_s, block)
        self
      end

      def unregister_command(name)
        @commands.delete(name.to_s)
        self
      end

      def set_toggle_key(key)
        @toggle_key = Internal::Terminal.key(key)
        self
      end

      def allow_ruby_eval(allowed = true) # rubocop:disable Style/OptionalBooleanParameter
        @ruby_allowed = allowed ? true : false
        self
      end

      def ruby_eval_allowed?
        @ruby_allowed
      end

      def __commands
        @commands
      end

      # The engine offers each event to one of these, which says whether the console took it.

      def __key_down(key, repeat)
        # The key that toggles also types its letter, which is for no one.
        @skip_text = @enabled && key == @toggle_key
        if @skip_text
          toggle unless repeat
          return true
        end
        return false unless @open && !%i[f3 f5].include?(key)

        key == :escape ? hide : editor.key_down(key)
        true
      end

      def __key_up(key)
        @skip_text = false if key == @toggle_key
        @editor&.key_up(key)
        false
      end

      def __text(text)
        skipped = @skip_text && text.size == 1
        @skip_text = false
        editor.type(text) if @open && !skipped
        @open || skipped
      end

      def __wheel(amount)
        editor.scroll_by(amount * 3) if @open
        @open
      end

      def __draw
        Internal::ConsoleView.new(@style).draw(editor) if @open
      end

      private

      def editor
        @editor ||= Internal::ConsoleEditor.new(Internal::ConsoleShell.new)
      end
    end
  end
end
