require_relative "helper"

# "saves": "user", and the saves of the exports that came before it.
class LinuxSavesTest < ExportTest
  USER = "home/gmr-games/counter".freeze

  def release(output, **info)
    make_counter_game(**info)
    export("linux", output)
  end

  def start_of(output, home: "home")
    result = launch(path("#{output}/counter"), "--headless", env: { "XDG_DATA_HOME" => path(home) })
    assert_ran(result).lines.first
  end

  def test_every_copy_of_a_game_shares_the_users_saves
    %w[one two].each { |output| release(output, saves: "user") }
    assert_equal ["start 1", "start 2"], [start_of("one"), start_of("two")]
    assert_equal ["gmr-storage.json"], files_in(USER)
    refute File.exist?(path("one/game/data"))
  end

  def test_older_saves_are_copied_once_and_left_in_place
    release("out")
    start_of("out")
    write("out/game/data/saves/1.json", "[1]")
    write("#{USER}/error.log", "a log is no save")
    old = File.read(path("out/game/data/gmr-storage.json"))
    release("out", saves: "user")
    assert_equal "start 2", start_of("out")
    assert_equal %w[gmr-storage.json saves/1.json], files_in(USER)
    assert_equal ["start 3", "start 2", "start 4"], [start_of("out"), start_of("out", home: "other"), start_of("out")]
    assert_equal old, File.read(path("out/game/data/gmr-storage.json"))

    FileUtils.rm_r(path(USER))
    assert_equal "start 1", start_of("out"), "deleted saves must not come back"
  end

  def test_two_sets_of_saves_are_both_kept
    release("old")
    3.times { start_of("old") }
    %w[old new].each { |output| release(output, saves: "user") }
    assert_equal(["start 1", "start 4", "start 2", "start 5"], %w[new old new old].map { |copy| start_of(copy) })
  end

  def test_saves_stay_where_they_are_if_the_user_has_no_folder
    release("out")
    start_of("out")
    release("out", saves: "user")
    write("home", "a file is in the way")
    assert_equal "start 2", start_of("out")
  end
end
