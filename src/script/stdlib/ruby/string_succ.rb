class String
  # The last letter or digit goes up, and carries to those before it.
  def succ
    letters = chars
    places = letters.each_index.select { |index| letters[index].__alphanumeric? }
    return __succ_of_bytes if places.empty?

    carry = place = nil
    places.reverse_each do |index|
      # It does not cross punctuation between a letter and a digit.
      break if place && place > index + 1 && letters[index].between?("0", "9") != (carry == "1")

      place = index
      letters[index], carry = letters[index].__next_with_carry
      break unless carry
    end
    (carry ? letters.insert(place, carry) : letters).join
  end
  alias next succ

  def succ!
    __replace_if(succ)
  end
  alias next! succ!

  def __alphanumeric?
    return valid_encoding? && match?(Regexp.compile("[[:alpha:]]")) unless ascii_only?

    between?("0", "9") || between?("a", "z") || between?("A", "Z")
  end

  def __next_with_carry
    case self
    when "9" then %w[0 1]
    when "z" then %w[a a]
    when "Z" then %w[A A]
    else [[ord + 1].pack("U"), nil]
    end
  end

  def __succ_of_bytes
    return "" if empty?
    return chop << (self[-1].ord + 1) if valid_encoding? && !end_with?("\x7F")

    codes = bytes
    index = codes.rindex { |byte| byte < 255 }
    codes.fill(0, (index || -1) + 1)
    index ? codes[index] += 1 : codes.unshift(1)
    codes.pack("C*")
  end
end
