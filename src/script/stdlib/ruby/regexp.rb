class Regexp
  IGNORECASE = 1
  EXTENDED = 2
  MULTILINE = 4
  FLAGS = { "m" => MULTILINE, "i" => IGNORECASE, "x" => EXTENDED }.freeze

  @literals = {}

  class << self
    # A literal calls this each time that it is evaluated.
    def compile(source, flags = nil, _encoding = nil)
      return new(source, flags) unless equal?(Regexp) && source.is_a?(String)

      @literals.clear if @literals.size > 1000
      (@literals[source] ||= {})[flags] ||= new(source, flags).freeze
    end

    def try_convert(value)
      return value if value.is_a?(Regexp)
      return unless value.respond_to?(:to_regexp) && (result = value.to_regexp)
      return result if result.is_a?(Regexp)

      raise TypeError, "can't convert #{value.class} to Regexp (#{value.class}#to_regexp gives #{result.class})"
    end

    def union(*patterns)
      patterns = patterns.flatten
      return patterns.first if patterns.size == 1 && patterns.first.is_a?(Regexp)
      return new("(?!)") if patterns.empty?

      new(patterns.map { |pattern| pattern.is_a?(Regexp) ? pattern : escape(pattern) }.join("|"))
    end

    # A String stands for itself if `literal`, and is a pattern's source if not.
    def __from(pattern, literal)
      return pattern if pattern.is_a?(Regexp)

      text = String.try_convert(pattern)
      return compile(literal ? escape(text) : text) if text

      raise TypeError, "wrong argument type #{pattern.class} (expected Regexp)"
    end

    def __options(flags)
      return flags & 7 if flags.is_a?(Integer)
      return flags ? IGNORECASE : 0 unless flags.is_a?(String)

      flags.delete("o").chars.inject(0) do |options, flag|
        options | FLAGS.fetch(flag) { raise ArgumentError, "unknown regexp option: #{flags}" }
      end
    end
  end

  attr_reader :source, :options

  def initialize(pattern, flags = nil)
    copy = pattern.is_a?(Regexp)
    source = copy ? pattern.source : String.__from(pattern)
    options = copy ? pattern.options : Regexp.__options(flags)
    __compile(source, options)
    @source = source.dup.freeze
    @options = options
  end

  def initialize_copy(other)
    __compile(other.source, other.options)
  end

  def match(text, position = 0)
    match = __match(text, position)
    match && block_given? ? yield(match) : match
  end

  def casefold?
    options.anybits?(IGNORECASE)
  end

  def names
    __group_names.compact.uniq
  end

  def named_captures
    groups = {}
    __group_names.each_with_index { |name, index| (groups[name] ||= []) << (index + 1) if name }
    groups
  end

  def ==(other)
    other.is_a?(Regexp) && source == other.source && options == other.options
  end
  alias eql? ==

  def hash
    [source, options].hash
  end

  def to_s
    off = FLAGS.keys.join.delete(__flags)
    "(?#{__flags}#{'-' unless off.empty?}#{off}:#{__escaped_source})"
  end

  def inspect
    "/#{__escaped_source}/#{__flags}"
  end

  def __flags
    FLAGS.keys.select { |flag| options.anybits?(FLAGS[flag]) }.join
  end

  def __escaped_source
    escaped = false
    source.chars.map do |letter|
      slash = letter == "/" && !escaped
      escaped = letter == "\\" && !escaped
      slash ? "\\/" : letter
    end.join
  end
end
