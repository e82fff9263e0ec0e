require_relative "../../support/cli_case"

class SettingsTest < CliTest
  SHOW = "Settings.restore(music_volume: 0.5); p [I18n.locale, Audio.music_volume, Window.fullscreen?]".freeze

  def test_settings_last_to_the_next_run_and_a_bad_one_gives_way_to_its_default
    copy_assets
    assert_ran play("Settings[:locale] = :pl; Settings[:music_volume] = 0.25; Settings[:fullscreen] = true")
    assert_equal ["[:pl, 0.25, true]"], assert_ran(play(SHOW)).lines
    assert_ran play('Storage["settings.music_volume"] = "loud"')
    result = assert_ran(play(SHOW))
    assert_equal ["[:pl, 0.5, true]"], result.lines
    assert_includes result.err, "music_volume is ignored"
  end

  def test_the_language_starts_as_the_nearest_to_the_systems
    copy_assets
    { "pt-PT" => ":pt", "ja" => ":en" }.each do |system, chosen|
      source = "GMR::System.define_singleton_method(:locale) { #{system.inspect} }; #{SHOW}"
      assert_equal ["[#{chosen}, 0.5, false]"], assert_ran(play(source)).lines
    end
  end
end
