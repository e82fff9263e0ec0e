test "what the player set is applied at once, and wins over a default" do
  Input.map(:jump, :space)
  Input.rebind(:jump, :x)
  keys = Input.bindings
  { music_volume: 0.25, locale: "pt_br", bindings: keys }.each { |name, value| Settings[name] = value }
  assert_equal [0.25, :"pt-BR"], [Audio.music_volume, Settings[:locale]]
  Audio.music_volume = 1
  I18n.locale = :en
  Input.rebind(:jump, :y)
  Settings.restore(music_volume: 0.75, sound_volume: 0.5, locale: :pl)
  assert_equal [0.25, 0.5, 1], %i[music_volume sound_volume master_volume].map { |name| Settings[name] }
  assert_equal [:"pt-BR", keys], [I18n.locale, Input.bindings]
  assert_equal %w[settings.bindings settings.locale settings.music_volume], Storage.keys
end

test "a wrong setting raises and is not stored" do
  assert_refused("music_volume") { Settings[:music_volum] = 1 }
  assert_refused("fullscreen") { Settings.restore(sound_volume: 0, full_screen: true) }
  assert_raises(TypeError) { Settings[:music_volume] = "loud" }
  assert_equal [[], 1], [Storage.keys, Audio.sound_volume]
end
