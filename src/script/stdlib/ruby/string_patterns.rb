# The methods of String that take a Regexp.
class String
  def =~(other)
    raise TypeError, "wrong argument type String (expected Regexp)" if other.is_a?(String)

    other =~ self
  end

  def match(pattern, position = 0, &block)
    Regexp.__from(pattern, false).match(self, position, &block)
  end

  def match?(pattern, position = 0)
    Regexp.__from(pattern, false).match?(self, position)
  end

  def scan(pattern)
    found = []
    match = Regexp.__from(pattern, true).__match(self)
    while match
      item = match.size == 1 ? match.to_s : match.captures
      block_given? ? yield(item) : found << item
      match = match.__following
    end
    block_given? ? self : found
  end

  def sub(pattern, *replacement, &block)
    __substitute(pattern, replacement, false, &block) || __copy
  end

  def gsub(pattern, *replacement, &block)
    return to_enum(:gsub, pattern) if replacement.empty? && !block

    __substitute(pattern, replacement, true, &block) || __copy
  end

  def sub!(pattern, *replacement, &block)
    __replace_if(__substitute(pattern, replacement, false, &block))
  end

  def gsub!(pattern, *replacement, &block)
    return to_enum(:gsub!, pattern) if replacement.empty? && !block

    __replace_if(__substitute(pattern, replacement, true, &block))
  end

  def partition(pattern)
    return __around(pattern.__match(self)) || [__copy, "", ""] if pattern.is_a?(Regexp)

    pattern = String.__from(pattern)
    __cut_at(byteindex(pattern), pattern) || [__copy, "", ""]
  end

  def rpartition(pattern)
    return __around(pattern.__match_backwards(self, size)) || ["", "", __copy] if pattern.is_a?(Regexp)

    pattern = String.__from(pattern)
    __cut_at(byterindex(pattern), pattern) || ["", "", __copy]
  end

  def slice!(*where)
    __replace_if(nil)
    where.map! { |part| [Range, Regexp, String, Symbol].any? { |type| part.is_a?(type) } ? part : Integer.__from(part) }
    self[*where]&.tap { |part| self[*where] = "" unless part.empty? }
  end

  # mruby's own methods come here when they are given a Regexp.
  def __with_regexp(name, *arguments)
    case name
    when :[], :slice then __slice_by_regexp(*arguments)
    when :[]= then __store_by_regexp(arguments.pop, *arguments)
    when :index then __index_by_regexp(*arguments)
    when :rindex then __rindex_by_regexp(*arguments)
    else arguments.any? { |prefix| prefix.is_a?(Regexp) ? prefix.__match_backwards(self, 0) : start_with?(prefix) }
    end
  end

  # And `split` comes here when it is given a Regexp or a block.
  def __split(_name, *arguments, &block)
    pieces = arguments[0].is_a?(Regexp) ? __split_by_regexp(*arguments) : split(*arguments)
    block ? tap { pieces.each(&block) } : pieces
  end

  def __replace_if(text)
    __refuse_if_frozen
    replace(text) if text
  end

  # Nil if nothing matched. `arguments` holds the replacement, unless a block gives it.
  def __substitute(pattern, arguments, every)
    unless arguments.size == 1 || (arguments.empty? && block_given?)
      raise ArgumentError, "wrong number of arguments (given #{arguments.size + 1}, expected 2)"
    end

    with = arguments.first
    with = Hash.try_convert(with) || String.__from(with) unless arguments.empty? || with.is_a?(String)
    if pattern.is_a?(String) && with.is_a?(String) && !pattern.empty? && !with.include?("\\")
      return __substitute_text(pattern, with, every)
    end
    return unless (match = Regexp.__from(pattern, true).__match(self))

    text = match.string
    result = ""
    done = 0
    while match
      result << text.byteslice(done, [match.bytebegin(0) - done, 0].max)
      result << if arguments.empty? then yield(match.to_s).to_s
                elsif with.is_a?(Hash) then with[match.to_s].to_s
                else
                  match.__expand(with)
                end
      done = match.byteend(0)
      match = every && match.__following
    end
    result << text.byteslice(done, text.bytesize)
  end

  def __substitute_text(pattern, with, every)
    return unless (found = byteindex(pattern))

    result = ""
    done = 0
    while found
      result << byteslice(done, found - done) << with
      done = found + pattern.bytesize
      found = every && byteindex(pattern, done)
    end
    result << byteslice(done, bytesize)
  end

  def __around(match)
    [match.pre_match, match.to_s, match.post_match] if match
  end

  def __cut_at(found, text)
    [byteslice(0, found), text.__copy, byteslice(found + text.bytesize, bytesize)] if found
  end

  def __slice_by_regexp(pattern, group = 0)
    Regexp.__from(pattern, true).__match(self)&.[](group)
  end

  def __store_by_regexp(text, pattern, group = 0)
    match = Regexp.__from(pattern, true).__match(self)
    raise IndexError, "regexp not matched" unless match

    group += match.size if group.is_a?(Integer) && group < 0 && group > -match.size
    raise IndexError, "regexp group #{group} not matched" unless match.begin(group)

    self[match.begin(group)...match.end(group)] = text
  end

  def __index_by_regexp(pattern, position = 0)
    Regexp.__from(pattern, true).__match(self, position)&.begin(0)
  end

  def __rindex_by_regexp(pattern, position = size)
    Regexp.__from(pattern, true).__match_backwards(self, [Integer.__index(position), size].min)&.begin(0)
  end

  def __split_by_regexp(pattern, limit = 0)
    return [] if empty?

    pieces = []
    cuts = 0
    done = 0
    match = Regexp.__from(pattern, true).__match(self)
    while match && (limit <= 0 || cuts + 1 < limit)
      # An empty match cuts between characters, but not at the start of a piece.
      if match.byteend(0) > done
        pieces << byteslice(done, match.bytebegin(0) - done)
        pieces.concat(match.captures.compact) if match.size > 1
        done = match.byteend(0)
        cuts += 1
      end
      match = match.__following
    end
    pieces << byteslice(done, bytesize)
    pieces.pop while limit == 0 && pieces.last&.empty?
    pieces
  end
end
