module Reference
  # RBS types, in words.
  module TypeWords
    Types = RBS::Types
    NAMES = { "Numeric" => "a number", "Float" => "a number", "Proc" => "a lambda", "Class" => "a class",
              "Module" => "a class or a module", "Exception" => "an exception", "Camera2D" => "a Camera" }.freeze
    BASES = { "bool" => "true or false", "untyped" => "anything", "nil" => "nil", "self" => "itself",
              "instance" => "the new object" }.freeze
    # The aliases that the index explains. Any other is written out.
    ALIASES = { "point" => "a point", "box" => "a rect", "color" => "a colour", "coordinate" => "a number",
                "properties" => "a Hash", "value" => "a uniform's value" }.freeze

    class << self
      def of(*types)
        list(types.flat_map { |type| choices(type) }.uniq, "or")
      end

      def list(words, last)
        [words[0...-1].join(", "), words.last].compact.reject(&:empty?).join(" #{last} ")
      end

      private

      def choices(type)
        case type
        when Types::Optional then choices(type.type) + ["nil"]
        when Types::Union then type.types.flat_map { |member| choices(member) }
        when Types::Alias then alias_choices(type.name.name.to_s)
        when Types::Bases::Bool then %w[true false]
        else [single(type)]
        end
      end

      def alias_choices(name)
        return [ALIASES[name]] if ALIASES.key?(name)

        choices(Signatures.owners.flat_map(&:aliases).find { |known| known.name.to_s == name }.type)
      end

      def single(type)
        case type
        when Types::Literal then "`#{type.literal.inspect}`"
        when Types::Proc then "a lambda"
        when Types::Variable then "anything"
        when Types::Tuple then tuple(type.types.map { |member| of(member) })
        when Types::ClassInstance then instance(type.name.to_s.delete_prefix("GMR::"), type.args)
        else BASES.fetch(type.to_s)
        end
      end

      def tuple(members)
        return "a pair of #{plural(members[0])}" if members.size == 2 && members.uniq.size == 1

        "an Array of #{list(members, 'and')}"
      end

      def instance(name, arguments)
        return NAMES[name] if NAMES.key?(name)

        words = "#{name.match?(/\A[AEIO]/) ? 'an' : 'a'} #{name}"
        return words unless %w[Array Range].include?(name)

        "#{words} of #{list(choices(arguments[0]).uniq.map { |choice| plural(choice) }, 'or')}"
      end

      def plural(words)
        return words unless words.match?(/\Aan? /)

        words.sub(/\Aan? (\S+?)(?=\z| )/) { Regexp.last_match(1).sub(/(ch|x)\z/, '\1e').concat("s") }
      end
    end
  end
end
