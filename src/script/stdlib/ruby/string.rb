class String
  # mruby's counts from the start for each character.
  def each_char(&block)
    return to_enum(:each_char) unless block

    chars.each(&block)
    self
  end

  alias __each_line each_line
  def each_line(separator = "\n", chomp: false)
    return lines(separator, chomp: chomp).each unless block_given?

    __each_line(separator) do |line|
      next yield line unless chomp

      yield separator == "\n" ? line.chomp : line.delete_suffix(separator.to_s)
    end
  end

  def lines(separator = "\n", chomp: false, &block)
    return each_line(separator, chomp: chomp, &block) if block

    found = []
    each_line(separator, chomp: chomp) { |line| found << line }
    found
  end

  # mruby's answer with the string itself when it is wide enough, so a change to one was to both.
  %i[ljust rjust center].each do |name|
    pad = :"__#{name}"
    alias_method pad, name
    define_method(name) do |width, padding = " "|
      width <= size ? dup : __send__(pad, width.to_int, padding)
    end
  end

  def sum
    bytes.sum % 65_536
  end

  def scrub(replacement = "\uFFFD")
    chars.map { |char| char.valid_encoding? ? char : replacement }.join
  end

  # mruby's own methods come here when there is text beyond ASCII.
  def __by_character(name, *arguments)
    if name.end_with?("!")
      changed = __send__(name.to_s.chop, *arguments)
      return __replace_if(changed == self ? nil : changed)
    end

    case name
    when :upcase then chars.map(&:__upper).join
    when :downcase then chars.map(&:__lower).join
    when :capitalize then self[0].__upper + self[1..].downcase
    when :swapcase then chars.map { |char| char == char.__lower ? char.__upper : char.__lower }.join
    when :casecmp? then upcase == arguments.first.upcase if arguments.first.is_a?(String)
    when :delete_prefix then start_with?(*arguments) ? self[arguments.first.size..] : dup
    when :delete_suffix then end_with?(*arguments) ? self[0, size - arguments.first.size] : dup
    when :tr, :tr_s then __translate(name == :tr_s, *arguments)
    else __filter(name, arguments.map { |set| String.__character_set(set) })
    end
  end

  def __upper
    self == "ß" ? "SS" : __in_case(true)
  end

  def __lower
    __in_case(false)
  end

  # The characters that "a-z" stands for, and whether a ^ before them makes it mean all others.
  def self.__character_set(text, negatable: true)
    raise TypeError, "#{text.class} cannot be converted to String" unless text.is_a?(String)

    rest = text.chars
    negated = negatable && rest.size > 1 && rest.first == "^"
    rest.shift if negated
    characters = []
    while (char = rest.shift)
      if char == "\\" && ["-", "^", "\\"].include?(rest.first)
        characters << rest.shift
      elsif rest.size > 1 && rest.first == "-"
        characters.concat((char.ord..rest.shift(2).last.ord).to_a.pack("U*").chars)
      else
        characters << char
      end
    end
    [characters, negated]
  end

  def __filter(name, sets)
    chosen = ->(char) { sets.all? { |characters, negated| characters.include?(char) != negated } }
    return chars.chunk_while { |a, b| a == b && chosen[a] }.map(&:first).join if name == :squeeze
    raise ArgumentError, "wrong number of arguments (given 0, expected 1+)" if sets.empty?

    name == :count ? chars.count(&chosen) : chars.reject(&chosen).join
  end

  def __translate(squeeze, from, to)
    sources, negated = String.__character_set(from)
    targets = String.__character_set(to, negatable: false).first
    previous = nil
    chars.map do |char|
      index = sources.rindex(char)
      target = (targets[index || -1] || targets.last || "") if index.nil? == negated
      repeated = squeeze && target && target == previous
      previous = target
      repeated ? "" : target || char
    end.join
  end
end
