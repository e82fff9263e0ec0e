class Array
  def to_ary
    self
  end

  def sort_by!(&block)
    block ? replace(sort_by(&block)) : to_enum(:sort_by!)
  end
end
