require_relative "../../support/live_game"

class LocaleFilesTest < LiveGameTest
  def test_a_file_reloads_in_place_and_a_bad_one_leaves_the_old_text
    write("game/assets/locales/en.json", '{"play": "Play"}')
    script("def init = (I18n.locale = :de)\ndef update(_dt) = probe\n")
    launch
    assert_becomes "Play", 'I18n.t("play")'
    write("game/assets/locales/de.json", '{"play": "Spielen"}')
    assert_becomes "Spielen", 'I18n.t("play")'
    write("game/assets/locales/de.json", '{"play": }')
    assert_reports "locales/de.json"
    assert_becomes "Spielen", 'I18n.t("play")'
    write("game/assets/locales/de.json", "\uFEFF{\r\n\"play\": \"Los\"\r\n}\r\n")
    assert_becomes "Los", 'I18n.t("play")'
  end

  def test_a_bad_file_is_named_and_the_locale_stays
    write("game/assets/locales/de.json", "[]")
    result = play("begin; I18n.locale = :de; rescue IOError => e; puts e.message; end\nputs I18n.locale\n")
    assert_equal ["locales/de.json: expected an object of translations, got Array", "en"], assert_ran(result).lines
  end

  def test_chinese_is_found_by_its_region
    %w[Hans Hant].each { |name| write("game/assets/locales/zh-#{name}.json", %({"script": "#{name}"})) }
    result = play('%w[zh-CN zh-TW zh zh-Hant-HK].each { |tag| I18n.locale = tag; puts I18n.t("script") }')
    assert_equal %w[Hans Hant Hans Hant], assert_ran(result).lines
  end
end
