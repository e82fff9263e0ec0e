module GMR
  class Text
    @icons = {}

    def self.icons
      equal?(GMR::Text) ? @icons : GMR::Text.icons
    end

    def inspect
      "#<Text #{to_s.inspect}>"
    end
  end
end
