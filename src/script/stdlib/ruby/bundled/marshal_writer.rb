module GMR
  module Internal
    class MarshalWriter
      include MarshalRules

      # A negative `limit` leaves only MAX_DEPTH.
      def initialize(limit)
        @limit = limit
        @depth = 0
        @out = "\x04\b"
        @symbols = {}
        @objects = {}.compare_by_identity
        @plain = {}
      end

      def dump(object)
        write(object)
        @out.bytesize > MAX_BYTES ? fail_size : @out
      end

      private

      def write(object)
        raise ArgumentError, "exceed depth limit" if @depth == @limit

        fail_size if @out.bytesize > MAX_BYTES
        case object
        when Integer then object.bit_length <= 30 ? number("i", object) : linked(object)
        when Symbol then symbol(object)
        when nil then @out << "0"
        when true then @out << "T"
        when false then @out << "F"
        else linked(object)
        end
      end

      # An object that was written before is only referred to, by its place in the order of writing.
      def linked(object)
        key = object.is_a?(Float) && object == 0 && 1 / object < 0 ? :negative_zero : object
        return number("@", @objects[key]) if @objects.key?(key)

        fail_depth if (@depth += 1) > MAX_DEPTH
        @objects[key] = @objects.size
        whole(object)
        @depth -= 1
      end

      def whole(object)
        return hook("U", object) { write(object.__send__(:marshal_dump)) } if object.respond_to?(:marshal_dump, true)
        return hook("u", object) { bytes("", own_text(object)) } if object.respond_to?(:_dump, true)

        case object
        when Float then bytes("f", float_text(object))
        when Integer then big_integer(object)
        when String then core(object, String, text: true) { bytes('"', object) }
        when Array then core(object, Array) { list(object) }
        when Hash then core(object, Hash) { table(object) }
        when Regexp then regexp(object)
        when Module then bytes(object.is_a?(Class) ? "c" : "m", name_of(object))
        else record(object)
        end
      end

      def record(object)
        case object
        when Struct, Data then core(object, object.class) { hook("S", object) { fields(object.__to_h) } }
        when Range then plain(object, { excl: object.exclude_end?, begin: object.begin, end: object.end })
        when Exception then plain(object, variables(object).merge(mesg: object.message, bt: object.backtrace))
        when Value then hook("u", object) { bytes("", object.to_a.pack("E*")) }
        when Time then hook("u", object) { bytes("", [object.to_i, object.usec, object.utc? ? 1 : 0].pack("q<VC")) }
        else
          type = object.class
          raise TypeError, "no _dump_data is defined for class #{type}" unless @plain[type] ||= plain_class?(type)

          plain(object, variables(object))
        end
      end

      def plain(object, pairs)
        hook("o", object) { fields(pairs) }
      end

      def own_text(object)
        text = object.__send__(:_dump, -1)
        text.is_a?(String) ? text : raise(TypeError, "_dump() must return string")
      end

      def hook(tag, object)
        @out << tag
        symbol(name_of(object.class).to_sym)
        yield
      end

      # Wraps a built-in kind of object in its subclass and its instance variables, if it has any.
      def core(object, type, text: false)
        extras = variables(object)
        extras = { E: true }.merge!(extras) if text && object.valid_encoding?
        @out << "I" unless extras.empty?
        hook("C", object) { nil } unless object.instance_of?(type)
        yield
        fields(extras) unless extras.empty?
      end

      def regexp(pattern)
        @out << "I"
        bytes("/", pattern.source) << pattern.options
        fields(E: !pattern.source.ascii_only?)
      end

      def list(array)
        number("[", count = array.size)
        count.times { |index| write(array.at(index)) }
      end

      def table(hash)
        raise TypeError, "can't dump hash with default proc" if hash.default_proc

        hook("C", {}) { nil } if hash.compare_by_identity?
        fields(hash, hash.default.nil? ? "{" : "}")
        write(hash.default) unless hash.default.nil?
      end

      def fields(pairs, tag = "")
        number(tag, left = pairs.size)
        pairs.__each_pair do |key, value|
          left -= 1
          write(key)
          write(value)
        end
        raise "a Hash lost keys while it was dumped" if left > 0
      end

      def variables(object)
        object.instance_variables.sort!.to_h { |name| [name, object.instance_variable_get(name)] }
      end

      def name_of(type)
        name = type.name
        return name unless name.nil? || name.start_with?("#")

        raise TypeError, "can't dump anonymous #{type.is_a?(Class) ? 'class' : 'module'} #{type.inspect}"
      end

      def symbol(name)
        return number(";", @symbols[name]) if @symbols.key?(name)

        @symbols[name] = @symbols.size
        return bytes(":", name.to_s) if name.to_s.ascii_only?

        bytes("I:", name.to_s)
        fields(E: true)
      end

      def float_text(float)
        return "nan" if float.nan?
        return float < 0 ? "-inf" : "inf" if float.infinite?

        float.to_s.delete_suffix(".0")
      end

      def big_integer(integer)
        words = [integer.abs.to_s(16).reverse].pack("h*")
        words << "\0" if words.bytesize.odd?
        number(integer < 0 ? "l-" : "l+", words.bytesize / 2) << words
      end

      def bytes(tag, text)
        number(tag, text.bytesize) << text
      end

      # One byte for a small number, or else a count of bytes and those bytes.
      def number(tag, value)
        @out << tag
        return @out << (value == 0 ? 0 : value + 5) if value >= 0 && value < 123
        return @out << (value + 251).chr if value < 0 && value > -124

        count = [(value.bit_length + 7) / 8, 1].max
        @out << [value < 0 ? -count : count, value].pack("cl<").byteslice(0, count + 1)
      end
    end
  end
end
