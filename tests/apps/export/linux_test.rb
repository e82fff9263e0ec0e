require_relative "helper"

class LinuxTest < ExportTest
  def test_the_developers_tools_are_left_out
    script "p %i[TestCase Console Assertions].map { |name| GMR.const_defined?(name) }"
    write "game/game.json", '{"title": "Lean"}'
    export "linux"
    assert_equal ["[false, true, true]"],
                 assert_ran(launch(path("out/lean"), "--headless", "--frames", "1")).lines
    refute_match(/inspector_columns|Profile of|added to `initialize`/, File.binread(path("out/lean")))
  end

  def test_a_strict_game_stays_strict
    script "class Safe; private def code = 7; end\np Safe.new.respond_to?(:code)"
    write "game/game.json", '{"title": "Safe", "strict": true}'
    export "linux"
    assert_equal ["false"], assert_ran(launch(path("out/safe"), "--headless", "--frames", "1")).lines
  end

  def test_runs_in_a_window_from_anywhere_and_keeps_its_save
    make_counter_game(icon: "red.png")
    FileUtils.cp("#{ASSETS}/red.png", path("game/assets"))
    export("linux", "spiel für dich")
    File.symlink(path("spiel für dich/counter"), path("link"))
    first = launch(path("spiel für dich/counter"), "--screenshot", path("shot.png"), env: display)
    assert_equal counter_lines(1, "linux"), assert_ran(first).lines
    assert_equal [10, 120, 200], Picture.new(path("shot.png"))[5, 5]
    assert_equal counter_lines(2, "linux"), launch(path("link"), env: display).lines
    refute_empty files_in("spiel für dich/game/data")
  end

  def test_saves_go_to_the_user_where_its_folder_cannot_be_written
    make_counter_game(id: "org.example.counter")
    export("linux")
    FileUtils.mkdir(path("home"), mode: 0o777)
    FileUtils.chmod(0o755, folder)
    FileUtils.chmod_R("a-w", path("out"))
    user = Process.euid.zero? ? { uid: 65_534, gid: 65_534 } : {} # root can write anywhere
    env = { "HOME" => path("home"), "XDG_DATA_HOME" => nil, "XDG_CACHE_HOME" => nil }
    runs = Array.new(2) { launch(path("out/counter"), "--headless", env: env, **user) }
    assert_equal(["start 1", "start 2"], runs.map { |run| assert_ran(run).lines.first })
    refute_empty files_in("home/.local/share/gmr-games/org.example.counter")
  ensure
    FileUtils.chmod_R("u+w", path("out"))
  end

  def test_an_error_stays_on_screen_and_leaves_a_log
    make_counter_game
    script("def update(_dt)\n  raise 'out of cheese'\nend\n")
    export("linux")
    game = start(display, path("out/counter"), err: File::NULL)
    wait_until("the log") { File.exist?(path("out/error.log")) }
    assert_includes File.read(path("out/error.log")), "game/scripts/main.rb:2: out of cheese"
    assert_nil Process.wait(game, Process::WNOHANG)
    assert_equal 1, launch(path("out/counter"), "--headless").status
  end

  def test_an_error_leaves_a_recording_that_reaches_it_again
    write("game/game.json", '{ "title": "crash" }')
    script(CRASHING_GAME)
    export("linux")
    write "out/game/data/gmr-storage.json", '{"version": 1, "values": {"starts": 4}}'
    write "keys.txt", "3 key_down grave\n4 key_down f5\n70 key_down q\n"
    crash = launch(path("out/crash"), "--headless", "--seed", "5", "--input", path("keys.txt"))
    assert_match(/error\.input .*what was typed/m, File.read(path("out/error.log")))
    assert_replays crash.err[/lost .*/], path("out/error.input")
  end

  def test_a_crash_recording_stops_at_its_size_limit
    write("game/game.json", '{ "title": "big" }')
    script("def update(_dt)\n  File.read_text('big.txt') if Time.frame == 3\n  raise 'late' if Time.frame == 5\nend\n")
    export("linux")
    write "out/game/data/big.txt", "a" * 17_000_000
    launch(path("out/big"), "--headless")
    assert_includes File.read(path("out/error.log")), "reached its size limit"
    assert_operator File.size(path("out/error.input")), :<, 1000
  end

  def test_scripts_load_once_and_in_the_order_that_they_have_as_source
    %w[a.n a main].each { |name| script("puts '#{name}'", "#{name}.rb") }
    write("game/game.json", '{ "title": "order" }')
    %w[x y].each { |name| File.symlink(".", path("game/scripts/#{name}")) }
    export("linux")
    assert_equal %w[a.n a main], launch(path("out/order"), "--headless", "--frames", "1").lines
  end

  def test_missing_or_damaged_files_are_explained
    make_counter_game
    export("linux")
    File.truncate(path("out/game/scripts/main.mrb"), 60)
    assert_match(/main\.rb is damaged/, launch(path("out/counter"), "--headless").err)
    FileUtils.rm_r(path("out/game"))
    assert_equal 1, launch(path("out/counter"), "--headless").status
    assert_includes File.read(path("out/error.log")), "files are missing"
  end

  def test_does_without_the_one_function_that_would_need_glibc_2_36
    imports = `objdump -T "#{BUILD}/runtimes/linux/player"`.lines.grep(/\*UND\*/)
    refute_empty imports
    assert_empty imports.grep(/arc4random$/)
  end

  def test_links_only_the_c_library
    needed = `objdump -p "#{BUILD}/runtimes/linux/player"`.scan(/NEEDED\s+(\S+)/).flatten
    skip "sanitizers bring libraries of their own" if needed.grep(/libasan/).any?
    refute_empty needed
    assert_empty needed.grep_v(/\A(lib(c|m|dl|pthread|rt)\.so|ld-linux)/)
  end
end
