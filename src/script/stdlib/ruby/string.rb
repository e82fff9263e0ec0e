class String
  # mruby's counts from the start for each character.
  def each_char(&block)
    return to_enum(:each_char) unless block

    # A long text is taken apart a piece at a time, since the block may stop early.
    rest = __copy
    while rest.bytesize > 1024
      piece = rest[0, 256]
      rest = rest.byteslice(piece.bytesize, rest.bytesize)
      piece.chars.each(&block)
    end
    rest.chars.each(&block)
    self
  end

  def each_grapheme_cluster(&block)
    return to_enum(:each_grapheme_cluster) { grapheme_clusters.size } unless block

    grapheme_clusters.each(&block)
    self
  end

  def grapheme_clusters(&block)
    return each_grapheme_cluster(&block) if block
    return scan(Regexp.compile("\\X")) if valid_encoding?

    chars.chunk_while { |a, b| a.valid_encoding? && b.valid_encoding? }.flat_map do |run|
      run[0].valid_encoding? ? run.join.grapheme_clusters : run
    end
  end

  def each_codepoint(&block)
    block ? codepoints(&block) : to_enum(:each_codepoint)
  end

  alias __bytes bytes
  def bytes(&block)
    block ? each_byte(&block) : __bytes
  end

  alias __each_line each_line
  def each_line(separator = "\n", chomp: false)
    return to_enum(:each_line, separator, chomp: chomp) unless block_given?

    separator &&= String.__from(separator)
    __each_line(separator) do |line|
      next yield line unless chomp

      yield separator == "\n" && line.end_with?("\n") ? line.chomp : line.delete_suffix(separator.to_s)
    end
  end

  def lines(separator = "\n", chomp: false, &block)
    return each_line(separator, chomp: chomp, &block) if block

    found = []
    each_line(separator, chomp: chomp) { |line| found << line }
    found
  end

  def %(other)
    format(self, *(Array.__nested(other) || [other]))
  end

  def ljust(width, padding = " ")
    self + __padding(Integer.__index(width) - size, String.__from(padding))
  end

  def rjust(width, padding = " ")
    __padding(Integer.__index(width) - size, String.__from(padding)) << self
  end

  def center(width, padding = " ")
    room = Integer.__index(width) - size
    padding = String.__from(padding)
    __padding(room / 2, padding) << self << __padding(room - (room / 2), padding)
  end

  def __padding(count, padding)
    raise ArgumentError, "zero width padding" if padding.empty?

    count > 0 ? (padding * (count / padding.size)) << padding[0, count % padding.size] : ""
  end

  def concat(*others)
    __refuse_if_frozen << others.inject("", :<<)
  end

  def prepend(*others)
    insert(0, others.inject("", :+))
  end

  def insert(index, other)
    index = Integer.__index(index)
    return self << String.__from(other) if index == -1

    self[index < 0 ? index + 1 : index, 0] = String.__from(other)
    self
  end

  def delete_prefix(prefix)
    prefix = String.__from(prefix)
    cut = start_with?(prefix) && self[0, prefix.size] == prefix ? prefix.bytesize : 0
    byteslice(cut, bytesize)
  end

  def delete_suffix(suffix)
    suffix = String.__from(suffix)
    whole = end_with?(suffix) && (suffix.valid_encoding? || self[-suffix.size, suffix.size] == suffix)
    whole ? byteslice(0, bytesize - suffix.bytesize) : __copy
  end

  def delete_prefix!(prefix)
    __change_to(delete_prefix(prefix))
  end

  def delete_suffix!(suffix)
    __change_to(delete_suffix(suffix))
  end

  alias __upto upto
  def upto(last, exclusive = false, &block) # rubocop:disable Style/OptionalBooleanParameter
    __upto(String.__from(last), exclusive, &block)
  end

  def oct
    to_i(match?(Regexp.compile("\\A\\s*[-+]?0[bdx]", "i")) ? 0 : 8)
  end

  def sum(bits = 16)
    bits = Integer.__index(bits)
    bits > 0 ? bytes.sum & ((1 << bits) - 1) : bytes.sum
  end

  # A plain String, of a subclass too.
  def __copy
    byteslice(0, bytesize)
  end

  # Nil if that is no change.
  def __change_to(text)
    __replace_if(text == self ? nil : text)
  end

  # mruby's `chomp` comes here when it is given nil, and its `initialize` when it is given keywords.
  def __chomp_nothing(name, _separator)
    name == :chomp ? __copy : __replace_if(nil)
  end

  def __initialize_with_options(_name, text = "", **options)
    unknown = options.keys - %i[capacity encoding]
    unknown.empty? ? replace(text) : raise(ArgumentError, "unknown keyword: #{unknown[0].inspect}")
  end

  def scrub(replacement = nil)
    return __copy if valid_encoding?

    chars.map do |char|
      next char if char.valid_encoding?

      String.__from(replacement || (block_given? ? yield(char) : "\uFFFD"))
    end.join
  end

  def scrub!(replacement = nil, &block)
    valid_encoding? ? self : replace(scrub(replacement, &block))
  end
end
