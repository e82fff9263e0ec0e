require_relative "../support/cli_case"
require_relative "../support/playthrough"

# tests/apps/export plays the same recording in a browser.
class PlaythroughTest < CliTest
  include Playthrough

  def test_a_recording_plays_the_rpg_to_its_end
    ending = record_playthrough
    assert_equal ending, assert_ran(gmr("run", "--headless", "--input", "played.input")).out[ENDING]
  end
end
