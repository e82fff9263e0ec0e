module GMR
  module Internal
    # The bytes may be damaged, or made to do harm. Every count is checked against what is left, so
    # time and memory are in proportion to their size, and no class gets what it was not made for.
    class MarshalReader
      include MarshalRules

      SPECIAL_FLOATS = { "nan" => Float::NAN, "inf" => Float::INFINITY, "-inf" => -Float::INFINITY }.freeze

      def initialize(bytes, callback, freeze)
        @bytes = bytes.__copy
        @callback = callback
        @freeze = freeze
        @at = @depth = 0
        @symbols = []
        @objects = []
        @classes = {}
        @plain = {}
      end

      def load
        fail_size if @bytes.bytesize > MAX_BYTES
        major = byte
        minor = byte
        return read if major == 4 && minor <= 8

        raise TypeError, "incompatible marshal file format (can't be read): 4.8 required; #{major}.#{minor} given"
      end

      private

      def damaged(what)
        raise ArgumentError, "marshal data is damaged: #{what}, at byte #{@at}"
      end

      def byte
        @bytes.getbyte((@at += 1) - 1) || raise(ArgumentError, "marshal data too short")
      end

      def number
        first = byte
        first -= 256 if first > 127
        return first - (5 * (first <=> 0)) if first.abs > 4 || first == 0

        value = 0
        first.abs.times { |place| value |= byte << (8 * place) }
        first < 0 ? value - (1 << (-8 * first)) : value
      end

      # Of things that take at least one byte each.
      def count
        value = number
        value.between?(0, @bytes.bytesize - @at) ? value : raise(ArgumentError, "marshal data too short")
      end

      def bytes(size = count)
        raise ArgumentError, "marshal data too short" if size > @bytes.bytesize - @at

        @bytes.byteslice((@at += size) - size, size)
      end

      def read
        tag = byte.chr
        return earlier(@objects, "link") if tag == "@"

        fail_depth if (@depth += 1) > MAX_DEPTH
        object = tag == "I" ? with_variables : tagged(tag)
        @depth -= 1
        object.freeze if @freeze && !object.is_a?(Module)
        @callback ? @callback.call(object) : object
      end

      def tagged(tag)
        case tag
        when "i" then number
        when ":" then (@symbols << bytes.to_sym).last
        when ";" then earlier(@symbols, "symbol")
        when "0" then nil
        when "T" then true
        when "F" then false
        when "f" then keep(float(bytes))
        when "l" then keep(big_integer)
        when "c", "m" then keep(constant(bytes, tag == "c" ? Class : Module))
        when "C" then subclassed
        when "o" then object(named_class)
        when "S" then struct(named_class)
        when "u" then keep(from_text(named_class, bytes))
        when "U" then from_data(named_class)
        else core(tag, nil)
        end
      end

      def core(tag, type)
        case tag
        when '"' then type ? keep(allocated(type, String)).replace(bytes) : keep(bytes)
        when "[" then list(keep(type ? allocated(type, Array) : []))
        when "{", "}" then table(keep(type ? allocated(type, Hash) : {}), tag)
        when "/" then keep(Regexp.new(bytes, byte))
        else damaged("nothing starts with #{tag.inspect}")
        end
      end

      # A Hash that compares by identity is marked as if Hash were its subclass.
      def subclassed
        type = named_class
        tag = byte.chr
        return core(tag, type) unless type == Hash || tag == "C"

        tag = byte.chr if tag == "C" && named_class == Hash
        damaged("a Hash was expected") unless ["{", "}"].include?(tag)
        table(keep(allocated(type, Hash).compare_by_identity), tag)
      end

      def with_variables
        object = tagged(byte.chr)
        count.times do
          set_variable(object, symbol, read)
        end
        object
      end

      # A name with no @ is one of CRuby's own, such as a String's encoding.
      def set_variable(object, name, value)
        return unless name.start_with?("@")

        damaged("#{object} takes no variables") if object.is_a?(Module)
        object.instance_variable_set(name, value)
      rescue NameError, FrozenError
        damaged("#{name.inspect} cannot be set")
      end

      def keep(object)
        @objects << object
        object
      end

      def earlier(list, what)
        index = number
        found = list[index] if index >= 0
        found.nil? ? damaged("a #{what} leads nowhere") : found
      end

      def symbol
        fail_depth if (@depth += 1) > MAX_DEPTH
        tag = byte.chr
        name = tag == "I" ? with_variables : (tagged(tag) if [":", ";"].include?(tag))
        @depth -= 1
        name.is_a?(Symbol) ? name : damaged("a name was expected")
      end

      def float(text)
        SPECIAL_FLOATS[text] || Float(text, exception: false) || damaged("a Float was expected")
      end

      def big_integer
        sign = byte.chr == "-" ? -1 : 1
        bytes(2 * count).unpack1("h*").reverse.to_i(16) * sign
      end

      def list(array)
        count.times { array.push(read) }
        array
      end

      def table(hash, tag)
        count.times { hash.store(read, read) }
        hash.default = read if tag == "}"
        hash
      end

      def fields
        found = {}
        count.times { found[symbol] = read }
        found
      end

      def named_class
        name = symbol
        @classes[name] ||= constant(name.to_s, Class)
      end

      def constant(path, kind)
        found = path.split("::").inject(Object) do |outer, name|
          known = outer.is_a?(Module) && outer.const_defined?(name)
          known ? outer.const_get(name) : raise(ArgumentError, "undefined class/module #{path}")
        end
        found.is_a?(kind) ? found : raise(ArgumentError, "#{path} does not refer to #{kind.name.downcase}")
      rescue NameError
        raise ArgumentError, "undefined class/module #{path}"
      end

      def allocated(type, base)
        type <= base ? type.__allocate : damaged("#{type} is no #{base}")
      end

      def object(type)
        return range if type == Range
        unless type <= Exception || (@plain[type] ||= plain_class?(type))
          raise TypeError, "an instance of #{type} cannot be loaded"
        end

        object = keep(type.__allocate)
        given = fields
        given.each { |name, value| set_variable(object, name, value) }
        restore_error(object, given) if object.is_a?(Exception)
        object
      end

      def restore_error(error, given)
        Exception.instance_method(:initialize).bind_call(error, given[:mesg].to_s) if given[:mesg]
        error.set_backtrace(given[:bt]) if given[:bt]
      end

      def range
        place = @objects.size
        keep(nil)
        given = fields
        @objects[place] = Range.new(given[:begin], given[:end], given[:excl])
      end

      def struct(type)
        damaged("#{type} is no Struct or Data") unless type < Struct || type < Data
        object = keep(type.__allocate)
        given = fields
        if given.keys != type.members
          raise TypeError, "struct #{type} not compatible (#{given.keys} for #{type.members})"
        end

        if type < Data
          Data.instance_method(:initialize).bind_call(object, given)
        else
          Struct.instance_method(:initialize).bind_call(object, *(type.keyword_init? ? [given] : given.values))
        end
        object
      end

      def from_text(type, text)
        return type.__send__(:_load, text) if type.respond_to?(:_load, true)
        return type.new(*text.unpack("E*")) if type.include?(Value)
        raise TypeError, "class #{type} needs to have method '_load'" unless type <= Time

        damaged("a Time was expected") unless text.bytesize == 13
        seconds, microseconds, utc = text.unpack("q<VC")
        utc == 1 ? Time.at(seconds, microseconds).utc : Time.at(seconds, microseconds)
      end

      def from_data(type)
        unless type.method_defined?(:marshal_load) || type.__allocate.respond_to?(:marshal_load, true)
          raise TypeError, "instance of #{type} needs to have method 'marshal_load'"
        end

        keep(type.__allocate).tap { |object| object.__send__(:marshal_load, read) }
      end
    end
  end
end
