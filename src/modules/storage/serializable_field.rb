module GMR
  module Internal
    # The `self` of a `serializable` block.
    class FieldList
      def initialize(owner, fields)
        @owner = owner
        @fields = fields
      end

      def field(name, default: nil, type: nil)
        unless name.is_a?(Symbol) || name.is_a?(String)
          raise TypeError, "a field's name is a Symbol, got #{name.inspect}"
        end

        @fields[name.to_s] = Field.new(name.to_s, default, type)
        @owner.attr_reader(name) unless @owner.method_defined?(name)
        @owner.attr_writer(name) unless @owner.method_defined?("#{name}=")
      end
    end

    # One saved instance variable.
    class Field
      def self.types
        { vec2: Vec2, vec3: Vec3, rect: Rect, transform2d: Transform2D, transform: Transform2D,
          symbol: Symbol, string: String, integer: Integer, float: Float, array: Array, hash: Hash,
          set: Set }
      end

      def initialize(name, default, type)
        @name = name
        @variable = :"@#{name}"
        @default = default
        @type = type.nil? || type.is_a?(Module) ? type : type_named(type)
      end

      def save(object)
        set = object.instance_variable_defined?(@variable)
        Serial.dump(set ? object.instance_variable_get(@variable) : default, label(object))
      end

      def restore(object, data)
        value = data.key?(@name) ? convert(data[@name], label(object)) : default
        object.instance_variable_set(@variable, value)
      end

      private

      def type_named(name)
        types = Field.types
        types[name] || Internal.unknown!("field type", name, types.keys)
      end

      def label(object)
        "#{object.class}##{@name}"
      end

      # No two objects share a default.
      def default
        @default.is_a?(Proc) ? @default.call : Serial.copy(@default)
      end

      def convert(data, label)
        value = Serial.load(data, @type)
        value = Likeness.apply(value, model_for(value)) unless @type == String
        return value if @type.nil? || value.nil? || value.is_a?(@type)

        raise TypeError, "#{label} must be of type #{@type}, but the data has #{value.class}"
      end

      # A lambda is called for this only once, and only if there is text that it could bear on.
      def model_for(value)
        return @default unless @default.is_a?(Proc)
        return @model if @has_model || !Likeness.could_change?(value)

        @has_model = true
        @model = @default.call
      rescue StandardError
        nil # It may need what the game has yet to set up. The saved value does not.
      end
    end

    # Between objects and the data that JSON can hold. A Hash with "_type" stands for an object.
    module Serial
      MAX_DEPTH = 256

      @open = []

      class << self
        def dump(value, label)
          case value
          when nil, true, false, Numeric then value
          when String, Symbol then value.to_s.dup
          when Vec2, Vec3, Rect, Transform2D then value.to_h
          when Serializable then { "_type" => value.class.name }.merge(value.serialize)
          when Array, Set then nested(value) { value.map { |item| dump(item, label) } }
          when Hash, Struct, Data then nested(value) { dump_pairs(value.to_h, label) }
          else raise TypeError, "#{label} holds a #{value.class}, which is not Serializable"
          end
        end

        # `type` is what the field asks for, if anything.
        def load(data, type = nil)
          case data
          when Hash then nested(data) { load_hash(data, type) }
          when Array
            items = nested(data) { data.map { |item| load(item) } }
            type == Set ? Set.new(items) : items
          when String then type == Symbol ? data.to_sym : data.dup
          when Integer then type == Float ? data.to_f : data
          else data
          end
        end

        def copy(value)
          case value
          when Array then nested(value) { value.map { |item| copy(item) } }
          when Hash then nested(value) { value.transform_values { |item| copy(item) } }
          when Serializable then value.class.deserialize(value.serialize)
          when String, Set, Struct, Transform2D then value.dup
          else value
          end
        end

        # A file can name only the value classes and those that are Serializable.
        def class_named(name)
          return unless name.is_a?(String)

          value_classes.fetch(name) do
            found = name.split("::").reduce(Object) { |outer, part| constant_in(outer, part) }
            found if found.is_a?(Class) && found.include?(Serializable)
          end
        end

        def nested(container)
          if @open.any? { |open| open.equal?(container) }
            raise ArgumentError,
                  "a #{container.class} that contains itself (a cycle) cannot be saved"
          end
          if @open.size >= MAX_DEPTH
            raise ArgumentError, "the data is nested deeper than the limit of #{MAX_DEPTH}"
          end

          begin
            @open.push(container)
            yield
          ensure
            @open.pop
          end
        end

        private

        def value_classes
          { "Vec2" => Vec2, "Vec3" => Vec3, "Rect" => Rect, "Transform2D" => Transform2D }
        end

        def constant_in(outer, name)
          outer.const_get(name) if outer.is_a?(Module) && outer.const_defined?(name)
        rescue NameError
          nil
        end

        def dump_pairs(hash, label)
          hash.each_with_object({}) do |(key, value), data|
            unless key.is_a?(String) || key.is_a?(Symbol) || key.is_a?(Integer)
              raise TypeError,
                    "#{label} has the key #{key.inspect}; use Strings, Symbols or Integers"
            end

            if key.to_s == "_type" && !class_named(value)
              raise ArgumentError, "#{label} has the key \"_type\", which is kept for class names"
            end

            if data.key?(key.to_s)
              raise ArgumentError,
                    "#{label} has two keys that would both be saved as #{key.to_s.inspect}"
            end

            data[key.to_s] = dump(value, label)
          end
        end

        def load_hash(data, asked)
          name = data["_type"]
          type = class_named(name) || asked
          return type.from_h(data.transform_keys(&:to_s)) if value_classes.value?(type)
          return type.deserialize(data) if type.is_a?(Class) && type.include?(Serializable)
          raise ArgumentError, "\"_type\" #{name.inspect} is no Serializable class" if name && !type

          values = data.transform_values { |item| load(item) }
          record?(type) ? type.new(*type.members.map { |member| values[member.to_s] }) : values
        end

        def record?(type)
          type.is_a?(Class) && (type < Struct || type < Data)
        end
      end
    end
  end
end
