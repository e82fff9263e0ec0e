# A String as ASCII text, and back.
class String
  def dump
    return inspect.__with_capital_hex if ascii_only?

    pieces = chars.chunk_while { |a, b| a.ascii_only? && b.ascii_only? }.map(&:join).map do |piece|
      next piece.inspect.__with_capital_hex[1...-1] if piece.ascii_only?
      next piece.bytes.map { |byte| format("\\x%02X", byte) }.join unless piece.valid_encoding?

      format(piece.ord > 0xFFFF ? "\\u{%X}" : "\\u%04X", piece.ord)
    end
    "\"#{pieces.join}\""
  end

  def undump
    raise "non-ASCII character detected" unless ascii_only?
    raise "string contains null byte" if include?("\0")
    raise "unterminated dumped string" if start_with?('"') && count('"') == 1
    unless match?(Regexp.compile('\A"(?:[^"\\\\]|\\\\.)*+"\z', "m"))
      raise "invalid dumped string; not wrapped with '\"'"
    end

    self[1...-1].gsub(Regexp.compile('\\\\(?:x\h\h|u\h{4}|u\{[\h ]*\}|.)', "m"), &:__unescaped)
  end

  def __with_capital_hex
    return self unless include?("\\x")

    split("\\\\", -1).map do |part|
      first, *rest = part.split("\\x", -1)
      rest.inject(first || "") { |text, piece| "#{text}\\x#{piece[0, 2].upcase}#{piece[2..]}" }
    end.join("\\\\")
  end

  def __unescaped
    case (letter = self[1])
    when "x" then size > 2 ? self[2..].to_i(16).chr : raise("invalid hex escape")
    when "u"
      raise "invalid Unicode escape" if size == 2

      self[2..].delete("{}").split.map { |code| code.to_i(16) }.pack("U*")
    when "\\", '"', "#" then letter
    else "ntrfvbae".include?(letter) ? letter.tr("ntrfvbae", "\n\t\r\f\v\b\a\e") : self
    end
  end
end
