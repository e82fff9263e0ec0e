class Set
  def freeze
    @hash.freeze
    super
  end
end
