require_relative "helper"
require_relative "../../support/same_result"

# The Windows programs under wine. Its prefix is slow to make, so the build folder keeps it.
class WindowsTest < ExportTest
  include SameResult

  TOOL = File.expand_path("../windows/gmr.exe", BUILD)
  WINE = { "WINEPREFIX" => "#{BUILD}/wine", "WINEDEBUG" => "-all", "LC_ALL" => "C.UTF-8",
           "WINEDLLOVERRIDES" => "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=" }.freeze

  # The server holds on to the display, which ends with the test.
  def teardown
    system(WINE, "wineserver", "--kill", err: File::NULL)
    system(WINE, "wineserver", "--wait")
  end

  # Its services start first and apart, since they keep open whatever pipes they inherit.
  def wine(*command)
    @booted ||= Process.wait(start(WINE.merge(display), "sh", "-c",
                                   "mkdir -p \"$WINEPREFIX\"; wineserver --persistent; wineboot",
                                   %i[out err] => File::NULL))
    launch("wine", *command, env: WINE.merge(display))
  end

  def test_an_export_runs_from_a_folder_with_any_name_and_keeps_its_save
    make_counter_game
    export("windows", "spiel für 猫")
    program = path("spiel für 猫/counter.exe")
    first = wine(program, "--screenshot", "Z:#{path('büld.png')}")
    assert_equal counter_lines(1, "windows"), assert_ran(first).lines
    assert_equal [10, 120, 200], Picture.new(path("büld.png"))[5, 5]
    assert_equal counter_lines(2, "windows"), assert_ran(wine(program)).lines
    refute_empty files_in("spiel für 猫/game/data")
  end

  def test_is_one_program_with_no_console_and_the_icon_of_the_game
    make_counter_game(icon: "assets/red.png")
    FileUtils.cp("#{ASSETS}/red.png", path("game/assets"))
    export("windows")
    headers = `x86_64-w64-mingw32-objdump -p "#{path("out/counter.exe")}"`
    assert_includes headers, "(Windows GUI)"
    assert_empty headers.scan(/DLL Name: (\S+)/).flatten.grep(/\Alib/i)
    assert File.binread(path("out/counter.exe")).include?("\0\0\xFF\xFF".b * 256 * 256)
  end

  def test_windows_reads_the_version_and_the_manifest
    make_counter_game(title: "Zähler 🎲", version: "1.20.3-beta")
    export("windows")
    assert system("x86_64-w64-mingw32-gcc-posix", "-municode", "#{__dir__}/read_resources.c", "-lversion",
                  "-o", path("read_resources.exe"))
    program = Dir.glob(path("out/*.exe")).fetch(0)
    assert_equal "00010014 00030000;Zähler 🎲;1.20.3-beta;UTF-8",
                 assert_ran(wine(path("read_resources.exe"), "Z:#{program}")).out
  end

  def test_a_packed_game_takes_older_saves_to_the_users_folder
    make_counter_game
    export("windows", "für 猫")
    assert_ran wine(path("für 猫/counter.exe"), "--headless")
    users = "#{WINE['WINEPREFIX']}/drive_c/users/*/AppData/Roaming/gmr-games"
    FileUtils.rm_rf(Dir.glob(users))
    make_counter_game(pack: true, saves: "user")
    export("windows", "für 猫")
    [2, 3].each do |start|
      assert_equal counter_lines(start, "windows"), assert_ran(wine(path("für 猫/counter.exe"), "--headless")).lines
    end
    refute_empty Dir.glob("#{users}/counter/gmr-storage.json")
  end

  def test_the_tool_makes_tests_and_exports_a_game
    game = "Z:#{path('neues spiel ü')}"
    assert_ran wine(TOOL, "new", game)
    assert_match(/ 0 failed/, assert_ran(wine(TOOL, "test", game)).out)
    assert_ran wine(TOOL, "export", "windows", game)
    program = Dir.glob(path("neues spiel ü/dist/windows/*.exe")).fetch(0)
    assert_ran wine(program, "--headless", "--frames", "3")
  end

  def test_each_recording_reaches_the_same_result
    GAMES.each do |game|
      FileUtils.rm_rf(path("game"))
      record(game)
      replay = wine(TOOL, "run", "Z:#{folder}", "--headless", "--input", "Z:#{path('played.input')}")
      assert_equal expected_result(game), result_in(assert_ran(replay).out), game
      refute_includes replay.err, "differs", game
    end
  end

  def test_the_tool_reloads_a_running_game
    script("def init\n  @lives ||= 3\n  puts \"first \#{@lives}\"\n  @lives -= 1\nend\n")
    assert_ran wine(TOOL, "--version")
    start(WINE.merge(display), "wine", TOOL, "run", %i[out err] => path("log"))
    wait_until("the start") { File.read(path("log")).include?("first 3") }
    script("def init\n  puts \"second \#{@lives}\"\nend\n")
    wait_until("the reload") { File.read(path("log")).include?("second") }
    assert_includes File.read(path("log")), "second 2"
  end
end
