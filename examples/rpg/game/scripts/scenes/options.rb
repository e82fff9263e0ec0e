class Options < Menu
  LANGUAGES = { en: "English", es: "Español" }.freeze

  private

  def contents(ui)
    heading(ui, "menu.options")
    ui.column(gap: 6, autofocus: true) do
      { music: :music_volume, sounds: :sound_volume }.each do |key, setting|
        ui.slider(I18n.t("options.#{key}"), Settings[setting], step: 0.1) { |level| Settings[setting] = level }
      end
    end
    ui.toggle(I18n.t("options.fullscreen"), Settings[:fullscreen]) { |on| Settings[:fullscreen] = on }
    ui.select(I18n.t("options.language"), I18n.locale, id: :language, among: LANGUAGES) do |tag|
      Settings[:locale] = tag
    end
    back(ui)
  end
end
