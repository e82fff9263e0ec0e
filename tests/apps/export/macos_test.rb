require "rexml/document"
require_relative "helper"

# The layout of an application. Off a Mac, the Linux runtime stands in for the real one.
class MacosTest < ExportTest
  ON_MAC = RUBY_PLATFORM.include?("darwin")
  PLATFORM = ON_MAC ? "macos" : "linux"

  def setup
    make_counter_game(id: "org.example.counter")
    FileUtils.mkdir_p([path("bin/runtimes"), path("home")])
    FileUtils.cp(GMR, path("bin"))
    File.symlink("#{BUILD}/runtimes/#{PLATFORM}", path("bin/runtimes/macos"))
  end

  def export_app(*arguments)
    launch(path("bin/gmr"), "export", "macos", folder, "-o", path("out"), *arguments)
  end

  def run_app(app)
    home = { "HOME" => path("home"), "CFFIXED_USER_HOME" => path("home"), "XDG_DATA_HOME" => nil }
    launch(path("#{app}/Contents/MacOS/counter"), "--headless", env: home)
  end

  def user_folder
    "home/#{ON_MAC ? 'Library/Application Support' : '.local/share'}/gmr-games/org.example.counter"
  end

  def plist(app)
    entries = REXML::Document.new(File.read(path("#{app}/Contents/Info.plist"))).get_elements("plist/dict/*")
    entries.each_slice(2).to_h { |key, value| [key.text, value.name == "string" ? value.text : value.name] }
  end

  # The pictures of an .icns file, by type.
  def icons(app)
    bytes = File.binread(path("#{app}/Contents/Resources/#{plist(app).fetch('CFBundleIconFile')}"))
    assert_equal ["icns", bytes.size], bytes.slice!(0, 8).unpack("a4N")
    pictures = {}
    until bytes.empty?
      type, size = bytes.unpack("a4N")
      write("#{type}.png", bytes.slice!(0, size)[8..])
      pictures[type] = Picture.new(path("#{type}.png"))
    end
    pictures
  end

  def test_the_zipped_application_runs_and_saves_outside_itself
    assert_ran export_app("--zip")
    unpack("out/counter-macos.zip", "unzipped")
    layout = %w[Info.plist MacOS/counter Resources/LICENSES.txt Resources/game/assets/wörter/gruß.txt
                Resources/game/game.json Resources/game/scripts/lib/dice.mrb Resources/game/scripts/main.mrb
                Resources/icon.icns]
    assert_equal counter_lines(1, PLATFORM), assert_ran(run_app("unzipped/Counter.app")).lines
    assert_equal counter_lines(2, PLATFORM), assert_ran(run_app("out/Counter.app")).lines
    assert_equal(layout, files_in("unzipped/Counter.app/Contents").map(&:unicode_normalize))
    assert_equal ["gmr-storage.json"], files_in(user_folder)
  end

  def test_a_packed_game_leaves_its_error_log_with_the_saves
    make_counter_game(id: "org.example.counter", pack: true)
    script "raise File.read_text('wörter/gruß.txt', root: :assets)"
    assert_ran export_app
    before = files_in("out")
    assert_equal 1, run_app("out/Counter.app").status
    assert_includes File.read(path("#{user_folder}/error.log")), "grüß dich"
    assert_equal before, files_in("out")
  end

  def test_the_plist_keeps_any_title_as_text
    make_counter_game(title: "Tom & </string> 猫\u0001]]>", version: "v2.10-beta3", id: "org.é_x")
    assert_ran export_app
    app = "out/tom-string-猫.app"
    assert_equal({ "CFBundleName" => "Tom & </string> 猫 ]]>", "CFBundleIdentifier" => "org.c3a9-x",
                   "CFBundleShortVersionString" => "2.10.0", "CFBundlePackageType" => "APPL",
                   "NSHighResolutionCapable" => "true" },
                 plist(app).slice("CFBundleName", "CFBundleIdentifier", "CFBundleShortVersionString",
                                  "CFBundlePackageType", "NSHighResolutionCapable"))
    assert File.executable?(path("#{app}/Contents/MacOS/#{plist(app).fetch('CFBundleExecutable')}"))
    preset = JSON.parse(File.read("#{ROOT}/CMakePresets.json"))["configurePresets"].find { _1["name"] == "macos" }
    assert_equal preset.dig("cacheVariables", "CMAKE_OSX_DEPLOYMENT_TARGET"), plist(app)["LSMinimumSystemVersion"]
  end

  def test_the_icon_is_the_games_or_else_a_ruby
    assert_ran export_app
    assert_equal [205, 35, 85], icons("out/Counter.app")["ic11"][16, 16]
    make_counter_game(icon: "red.png")
    FileUtils.cp("#{ASSETS}/red.png", path("game/assets"))
    assert_ran export_app
    pictures = icons("out/Counter.app")
    assert_equal({ "ic11" => 32, "ic12" => 64, "ic07" => 128, "ic08" => 256, "ic09" => 512 },
                 pictures.transform_values(&:width))
    assert_equal [[255, 0, 0]], pictures.values.map { |picture| picture[1, 1] }.uniq
  end

  def test_a_missing_runtime_is_explained
    File.delete(path("bin/runtimes/macos"))
    result = export_app
    assert_equal 2, result.status
    assert_match(%r{On a Mac, `./dev build`.*#{Regexp.escape(path('bin/runtimes/macos'))}}m, result.err)
  end
end
