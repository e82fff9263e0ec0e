class Options < Menu
  LANGUAGES = { en: "English", es: "Español" }.freeze

  def self.restore
    Audio.music_volume = Storage.get(:music, 0.7)
    Audio.sound_volume = Storage.get(:sounds, 1)
    I18n.locale = Storage.get(:language, System.locale.start_with?("es") ? :es : :en)
  end

  private

  def contents(ui)
    heading(ui, "menu.options")
    ui.slider(I18n.t("options.music"), Audio.music_volume, step: 0.1, autofocus: true) { |level| set(:music, level) }
    ui.slider(I18n.t("options.sounds"), Audio.sound_volume, step: 0.1) { |level| set(:sounds, level) }
    ui.toggle(I18n.t("options.fullscreen"), Window.fullscreen?) { |on| Window.fullscreen = on }
    ui.select(I18n.t("options.language"), I18n.locale, id: :language, among: LANGUAGES) { |tag| set(:language, tag) }
    back(ui)
  end

  def set(key, value)
    Storage[key] = value
    Options.restore
  end
end
