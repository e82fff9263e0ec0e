class Data
  def with(**changes)
    changes.empty? ? self : self.class.new(**to_h.merge(changes))
  end
end
