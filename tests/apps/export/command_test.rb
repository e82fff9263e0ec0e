require_relative "helper"

# What `gmr export` writes, refuses and leaves alone.
class CommandTest < ExportTest
  def setup
    skip "these need the Linux runtime" unless RUBY_PLATFORM.include?("linux")
    make_counter_game
  end

  def refusal(*arguments, status: 2)
    result = gmr("export", *arguments)
    assert_equal status, result.status, result.err
    result.err
  end

  def test_holds_bytecode_and_assets_but_no_source_saves_or_tests
    write("game/data/storage.json", "{}")
    write("game/assets/.DS_Store", "")
    write("test/secret_test.rb", "")
    File.symlink("../data/storage.json", path("game/assets/save.json"))
    assert_match(/left out.*save\.json/, export("linux").err)
    assert_equal ["LICENSES.txt", "counter", "game/assets/wörter/gruß.txt", "game/game.json",
                  "game/scripts/lib/dice.mrb", "game/scripts/main.mrb"], files_in("out")
    %w[mruby sdl freetype miniaudio font].each do |name|
      assert_includes File.read(path("out/LICENSES.txt")), "== #{name} =="
    end
  end

  def test_goes_to_dist_by_default_and_is_named_after_its_folder
    FileUtils.mkdir(path("Tom's Quest 2"))
    FileUtils.mv(path("game"), path("Tom's Quest 2"))
    File.delete(path("Tom's Quest 2/game/game.json"))
    assert_ran gmr("export", "linux", "Tom's Quest 2/game")
    assert File.executable?(path("Tom's Quest 2/dist/linux/toms-quest-2"))
  end

  def test_any_title_gives_a_usable_name
    { "../a/b" => "a-b", "Game" => "play-game", "NUL" => "play-nul", "?!" => "play",
      "宇宙 船" => "宇宙-船" }.each do |title, name|
      make_counter_game(title: title)
      export("linux")
      assert_equal [".gmr-export", "LICENSES.txt", "game", name].sort,
                   Dir.children(path("out")).sort
    end
  end

  def test_one_script_exports_without_its_neighbours
    write("sketch.rb", "puts 6 * 7")
    write("diary.txt", "private")
    export("linux", "out", "sketch.rb")
    assert_empty files_in("out").grep(/diary|assets/)
    assert_equal ["42"], launch(path("out/sketch"), "--headless", "--frames", "1").lines
  end

  def test_one_script_that_needs_another_is_refused
    write("helper.rb", "")
    ['require "helper"', "require('helper.rb')", 'require_relative "helper"'].each do |line|
      write("sketch.rb", line)
      assert_match(/requires other files/, refusal("linux", "sketch.rb", status: 1))
    end
    write("sketch.rb", "require 'json' # and no require_relative\nputs 'helper'\n")
    export("linux", "out", "sketch.rb")
  end

  def test_a_syntax_error_stops_it_and_spares_the_last_export
    export("linux")
    before = files_in("out")
    script("a = 1\ndef broken(\n)) end\n", "lib/broken.rb")
    assert_includes refusal("linux", "-o", "out", status: 1), "game/scripts/lib/broken.rb:3"
    assert_equal before, files_in("out")
  end

  def test_faults_in_game_json_are_named
    { "{" => /game\.json/, "[]" => /an object/, '{"titel": "a"}' => /did you mean "title"/,
      '{"title": 3}' => /"title" must/, '{"id": "../up"}' => /"id" must/,
      '{"icon": "none.png"}' => /"icon".*none\.png/,
      '{"pack": "yes"}' => /"pack" must be true or false/, '{"saves": true}' => /"saves" must be "user"/,
      '{"format": 2}' => /newer/ }.each do |json, cause|
      write("game/game.json", json)
      assert_match cause, refusal("linux", "-o", "out", status: 1)
    end
    refute File.exist?(path("out"))
  end

  def test_exporting_again_clears_only_what_it_made
    export("linux")
    write("out/notes.txt", "mine")
    write("out/game/data/storage.json", "{}")
    FileUtils.rm_r(path("game/scripts/lib"))
    assert_match(/holds saves/, export("linux", "out", "--zip").err)
    refute File.exist?(path("out/game/scripts/lib"))
    assert_empty ["notes.txt", "game/data/storage.json"] - files_in("out")
    unpack("out/counter-linux.zip", "unzipped")
    assert_empty files_in("unzipped").grep(/notes|data|zip/)
  end

  def test_never_writes_over_other_files_or_among_the_sources
    write("out/LICENSES.txt", "mine")
    assert_match(/in the way/, refusal("linux", "-o", "out"))
    assert_equal "mine", File.read(path("out/LICENSES.txt"))
    assert_match(/not a folder/, refusal("linux", "-o", "out/LICENSES.txt"))
    assert_match(/source/, refusal("linux", "-o", "."))
    %w[game game/assets/out game/data/out].each do |inside|
      assert_match(/own files/, refusal("linux", "-o", inside))
    end
    assert_match(/amiga/, refusal("amiga"))
  end

  def test_the_zip_holds_the_same_files_and_runs
    make_counter_game(version: "1.2")
    write("game/assets/empty", "")
    write("game/assets/noise", Random.new(1).bytes(5000))
    export("linux", "out", "--zip")
    unpack("out/counter-1.2-linux.zip", "unzipped")
    assert_equal files_in("out") - ["counter-1.2-linux.zip"], files_in("unzipped")
    files_in("unzipped").each do |file|
      assert FileUtils.identical?(path("out/#{file}"), path("unzipped/#{file}")), file
    end
    assert_equal counter_lines(1, "linux"), launch(path("unzipped/counter"), "--headless").lines
  end

  def test_a_missing_runtime_names_the_command_that_makes_it
    FileUtils.mkdir(path("bin"))
    FileUtils.cp(GMR, path("bin"))
    result = launch(path("bin/gmr"), "export", "web", folder)
    assert_equal 2, result.status
    assert_includes result.err, "./dev build web"
  end
end
