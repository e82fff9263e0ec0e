module GMR
  module Internal
    # Runs what is typed into the console: a command, or else Ruby on the main object.
    class ConsoleShell
      BUILT_IN = { "help" => "Lists the commands", "clear" => "Empties the console" }.freeze
      LONGEST_RESULT = 2000
      NAME_LETTERS = [*"a".."z", *"A".."Z", *"0".."9", "_", "@", "$", "?", "!"].freeze

      def run(entry)
        Console.println("> #{entry.gsub("\n", "\n  ")}")
        name, *arguments = entry.split
        return unless name

        result = answer(name, arguments, entry)
        Console.println(result) unless result.nil?
      rescue Exception => e # rubocop:disable Lint/RescueException -- a typo must not stop the game
        words = ["#{e.message} (#{e.class})", Errors.hint_for(e)].compact.join("\n")
        Internal.write_to_console("#{words}\n", true)
      end

      # Whether Ruby needs more lines to make sense of this.
      def unfinished?(entry)
        Console.ruby_eval_allowed? && !command?(entry.split.first) && Terminal.unfinished?(entry)
      end

      # The word that `text` ends in, and what it could become. Only a plain chain of names before a
      # dot is evaluated to find out.
      def completions(text)
        word = ending(text, NAME_LETTERS)
        names = names_after(text[0, text.size - word.size]).map(&:to_s)
        [word, names.select { |name| name.start_with?(word) && !name.start_with?("__") }.uniq.sort]
      rescue StandardError, ScriptError
        [word, []]
      end

      private

      def command?(name)
        Console.__commands.key?(name) || BUILT_IN.key?(name)
      end

      def answer(name, arguments, entry)
        command = Console.__commands[name]
        return command.block.call(arguments)&.to_s if command
        return send(name) if BUILT_IN.key?(name) && arguments.empty?
        return "=> #{evaluate(entry).inspect[0, LONGEST_RESULT]}" if Console.ruby_eval_allowed?

        guess = Internal.__nearest(name, command_names)
        "There is no command #{name}. #{guess ? "Did you mean #{guess}?" : 'Try help.'}"
      end

      def evaluate(code)
        top_level.eval(code, "(console)")
      ensure
        Terminal.claim_hooks
      end

      def top_level
        @top_level ||= Terminal.top_level_binding
      end

      def command_names
        BUILT_IN.keys | Console.__commands.keys
      end

      def help
        lines = BUILT_IN.merge(Console.__commands.transform_values(&:help)).sort
        lines.map! { |name, help| "#{name}  -  #{help}" }
        lines << "Anything else is Ruby. Tab completes." if Console.ruby_eval_allowed?
        lines.join("\n")
      end

      def clear
        Console.clear
        nil
      end

      def ending(text, letters)
        text.chars.reverse.take_while { |letter| letters.include?(letter) }.reverse.join
      end

      def names_after(before)
        return before.empty? ? command_names : [] unless Console.ruby_eval_allowed?
        return receiver_in(before.chop).methods if before.end_with?(".")
        return receiver_in(before.chop.chop).constants if before.end_with?("::")

        main = top_level.receiver
        command_names + top_level.local_variables + main.instance_variables + main.methods +
          global_variables + Object.constants + GMR.constants
      end

      def receiver_in(text)
        chain = ending(text, NAME_LETTERS + [".", ":"] - ["!"])
        raise ArgumentError, "no receiver" if chain.empty?

        evaluate(chain)
      end
    end
  end
end
