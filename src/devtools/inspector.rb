module GMR
  # The parts of the F3 panel that read best in Ruby. Its graph is inspector.cpp.
  module Internal
    def self.inspector_toggled(shown)
      @drew_areas = Debug.draw_areas if shown
      Debug.draw_areas = shown || @drew_areas
      @outlined = UI.outlines? if shown
      UI.outlines = shown || @outlined
    end

    # The names and the values, each as one text of many lines.
    def self.inspector_columns
      figures = { fps: Time.fps }.merge(System.stats)
      values = figures.values.map { |value| value.is_a?(Float) ? value.round(3) : value }
      [figures.keys.join("\n"), values.join("\n")]
    end
  end
end
