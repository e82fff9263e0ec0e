class Hash
  def to_hash
    self
  end

  def assoc(key)
    [key, self[key]] if key?(key)
  end

  def rassoc(value)
    find { |_, other| other == value }
  end
end
