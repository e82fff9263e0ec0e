require_relative "type_words"

module Reference
  # One method, as it is called and in words.
  class Item
    RECEIVERS = { "Transform2D" => "transform", "Camera2D" => "camera", "UI::Builder" => "ui", "Vec2" => "vec",
                  "Vec3" => "vec", "SpriteAnimation" => "clip", "StateMachine" => "machine", "Tilemap" => "map",
                  "Level::MapObject" => "object", "Serializable" => "object", "Tilemap::Resolution" => "hit",
                  "Serializable::ClassMethods" => "MyClass", "Sequence" => "s" }.freeze
    # Their methods are called with no receiver.
    BARE = %w[Kernel TestCase Assertions _TestFile _MachineDefinition _StateDefinition _FieldList].freeze
    # An argument of one of these names and types needs no words.
    PLAIN = Regexp.union(/\A(color: a colour|point\d?: a point|rect\d?: a Rect|transform: a Transform2D)\z/,
                         /\A[cpsv]?[xywhz]\d?: a number\z/, /\A(\w+): an? \1\z/i).freeze
    ORDER = "`z:` and `layer:` give its place in the [drawing order](../guides/drawing.md#order).".freeze

    # `setter` is the entry that goes with a reader, if there is one.
    def initialize(entry, setter)
      @entry = entry
      @setter = setter
    end

    def name
      @entry.name
    end

    def property?
      !@setter.nil?
    end

    def of_class?
      @entry.singleton || name == "initialize"
    end

    def forms
      @entry.overloads.map { |overload| call(overload) }.uniq
    end

    def words
      [meaning, arguments, result].compact.join(" ")
    end

    def meaning
      [@entry.doc || "Sets `#{name.chop}`.", setter_doc].compact.join(" ")
    end

    # What a property holds, and what else it can be given.
    def value
      held = TypeWords.of(functions[0].return_type)
      taken = TypeWords.of(@setter.overloads[0].type.required_positionals[0].type)
      taken == held ? held : "#{held}; takes #{taken}"
    end

    # A line for each optional keyword. Those that only set one of `properties` share a line.
    def options(properties)
      keywords = functions.map(&:optional_keywords).reduce(:merge).transform_keys(&:to_s)
      setting = of_class? ? (keywords.keys & properties) - @entry.defaults.keys : []
      ordering = (%w[z layer] - keywords.keys).empty? ? %w[z layer] - setting : []
      lines = (keywords.keys - setting - ordering).map do |keyword|
        default = @entry.defaults[keyword]
        "`#{keyword}:` is #{TypeWords.of(keywords[keyword].type)}#{", and `#{default}` by default" if default}."
      end
      lines << ORDER if ordering.any?
      lines << "These set the properties below: #{setting.map { |it| "`#{it}:`" }.join(', ')}." if setting.any?
      lines
    end

    private

    def functions
      @entry.overloads.map(&:type)
    end

    def receiver
      return "#{@entry.owner}." if of_class?
      return "" if BARE.include?(@entry.owner)

      "#{RECEIVERS.fetch(@entry.owner) { @entry.owner.split('::').last.gsub(/\B[A-Z]/, '_\0').downcase }}."
    end

    def call(overload)
      given = parameters(overload.type)
      target = receiver.chomp(".")
      case name
      when "initialize" then "#{receiver}new#{"(#{given.join(', ')})" if given.any?}"
      when "[]" then "#{target}[#{given.join(', ')}]"
      when "[]=" then "#{target}[#{given[0...-1].join(', ')}] = #{given.last}"
      when "-@" then "-#{target}"
      when /\A\W+\z/ then "#{target} #{name} #{given[0]}"
      when /=\z/ then "#{receiver}#{name.chop} = #{given[0]}"
      else "#{hook? ? 'def ' : receiver}#{name}#{"(#{given.join(', ')})" if given.any?}#{block(overload.block)}"
      end
    end

    def hook?
      @entry.doc.to_s.start_with?("Hook:")
    end

    def parameters(function)
      rest = function.rest_positionals
      more = function.rest_keywords&.name || ("options" if function.rest_keywords || function.optional_keywords.any?)
      [*function.required_positionals.map { |parameter| name_of(parameter) },
       *function.optional_positionals.map { |it| "#{name_of(it)} = #{@entry.defaults.fetch(name_of(it), 'nil')}" },
       ("*#{name_of(rest)}" if rest), *function.required_keywords.keys.map { |name| "#{name}:" },
       ("**#{more}" if more)].compact
    end

    def name_of(parameter)
      parameter.name.to_s.delete("`")
    end

    def block(block)
      return unless block

      names = block.type.required_positionals.map { |parameter| parameter.name || receiver.chop }
      " { #{"|#{names.join(', ')}| " if names.any?}... }"
    end

    def setter_doc
      doc = @setter&.doc
      unless doc.nil? || doc == @entry.doc || doc.match?(/\ASets [^,]*\z/)
        "When it is set: #{doc.sub(/\A./,
                                   &:downcase)}"
      end
    end

    def arguments
      named = functions.flat_map do |function|
        positionals = function.required_positionals + function.optional_positionals + [*function.rest_positionals]
        positionals.map { |parameter| [name_of(parameter), parameter] } + function.required_keywords.to_a
      end
      named = named.map { |name, parameter| [name.to_s, TypeWords.of(parameter.type)] }.uniq
      named = named.reject { |name, type| type == "anything" || "#{name}: #{type}".match?(PLAIN) }
      sentences = named.group_by(&:last).map do |type, pairs|
        names = TypeWords.list(pairs.map { |name, _| "`#{name}`" }, "and")
        "#{names} #{pairs.size == 1 ? 'is' : 'are each'} #{type}"
      end
      "#{sentences.join('; ')}." if sentences.any?
    end

    def result
      types = functions.map(&:return_type).reject { |type| uninformative?(type) }
      "Returns #{TypeWords.of(*types)}." if types.any?
    end

    def uninformative?(type)
      return true if type.to_s.match?(/\A(void|self|singleton\(.*\)|nil|true|bot|untyped|T)\z/)

      @entry.name.end_with?("=") || (type.to_s == "bool" && (@entry.name.end_with?("?") || @entry.name == "=="))
    end
  end
end
