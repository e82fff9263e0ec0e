module GMR
  class Font
    alias __set_fallbacks fallbacks=

    def fallbacks=(fonts)
      __set_fallbacks(fonts)
      Internal.keep_if(self, !fonts.empty?)
    end

    # As for a texture.
    def release
      nil
    end

    def ref_count
      users = 1 + Font.fallbacks.count(self)
      ObjectSpace.each_object(Font) { |font| users += font.fallbacks.count(self) }
      users
    end

    def inspect
      "#<Font size=#{base_size} glyphs=#{glyph_count}>"
    end
  end
end
