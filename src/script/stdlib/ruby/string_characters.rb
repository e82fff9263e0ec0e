# Case, and sets of characters such as "a-z", beyond ASCII.
class String
  # mruby's own methods come here when there is text beyond ASCII, or an option.
  def __by_character(name, *arguments)
    return __change_to(__send__(name.to_s.chop, *arguments)) if name.end_with?("!")

    case name
    when :upcase, :downcase, :capitalize, :swapcase then __recase(name, arguments)
    when :casecmp? then upcase == arguments.first.upcase if arguments.first.is_a?(String)
    when :tr, :tr_s then __translate(name == :tr_s, *arguments)
    else __filter(name, arguments.map { |set| String.__character_set(set) })
    end
  end

  def __recase(name, options)
    known = [[], [:ascii], [:turkic], [:lithuanian], %i[turkic lithuanian], %i[lithuanian turkic]]
    unless known.include?(options) || (options == [:fold] && name == :downcase)
      raise ArgumentError, "invalid options for #{name}: #{options.inspect}"
    end

    turkic = options.include?(:turkic)
    chars.each_with_index.map do |char, index|
      next char if options == [:ascii] && !char.ascii_only?

      upper = name == :swapcase ? char == char.__lower(turkic) : name == :upcase || (name == :capitalize && index == 0)
      next (options == [:fold] && char == "ß" ? "ss" : char.__lower(turkic)) unless upper

      name == :capitalize && char == "ß" ? "Ss" : char.__upper(turkic)
    end.join
  end

  def __upper(turkic)
    return "İ" if turkic && self == "i"
    return "I" if self == "ı"

    self == "ß" ? "SS" : __in_case(true)
  end

  def __lower(turkic)
    return turkic ? "i" : "i\u0307" if self == "İ"

    turkic && self == "I" ? "ı" : __in_case(false)
  end

  # The characters that "a-z" stands for, and whether a ^ before them makes it mean all others.
  def self.__character_set(text, negatable: true)
    rest = String.__from(text).chars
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
