require_relative "browser_helper"
require_relative "../../script/jit/program_generator"
require_relative "../../support/playthrough"
require_relative "../../support/same_result"

# The Ruby API's tests, in the web runtime. An export holds neither tests nor the test kit, so this
# swaps in its own data and a runtime with the developer's tools.
class WebApiTest < BrowserTest
  include Playthrough
  include SameResult

  API = "#{ROOT}/tests/api".freeze
  TEST_RUNTIME = %w[gmr.js gmr.wasm].map { |name| "#{BUILD}/../web/test-runtime/#{name}" }.freeze
  # The limits are a desktop's, and take minutes here. web_page_test.rb tries the browser's own.
  LEFT_OUT = %r{\Agame/data/|\Atest/script/limits_test}.freeze

  Dir.glob("*/", base: "#{API}/test").sort.each do |area|
    next if Dir.glob("#{API}/test/#{area}**/*_test.rb").empty?

    define_method("test_#{area.chop}") do
      export("web", "out", API)
      pack_tests(API, "test/#{area}")
      visit
      assert_equal "The game has ended.", last_words, console.join("\n")
      assert_match(/\A[1-9]\d* passed, 0 failed/, wait_for_line(/ passed, /), console.join("\n"))
    end
  end

  GAMES.each do |game|
    define_method("test_the_recording_of_#{game}_reaches_the_same_result") do
      record(game)
      export("web")
      pack_tests(folder, "game/assets/played.input")
      visit
      assert_equal "The game has ended.", last_words, console.join("\n")
      assert_equal expected_result(game), result_in(wait_for_line(/^RESULT/))
      assert_empty console.grep(/replay differs/)
    end
  end

  def test_the_rpg_is_played_to_its_end
    ending = record_playthrough
    export("web")
    pack_tests(folder, "game/assets/played.input")
    visit
    assert_equal "The game has ended.", last_words, console.join("\n")
    assert_equal ending, wait_for_line(Playthrough::ENDING)
  end

  def test_generated_programs_give_in_compiled_webassembly_what_they_give_in_the_interpreter
    digest = "def puts(line); line.each_byte { |byte| $digest = ($digest.to_i * 31 + byte) % 1_000_000_007 }; end\n"
    report = "print \"DIGEST \#{$digest} \#{System.stats[:jit_compilations] > 100}\\n\"\nSystem.quit\n"
    (1..Integer(ENV.fetch("GMR_JIT_PROGRAMS", 3))).each do |seed|
      expected = play(digest + ProgramGenerator.new(seed).program + report, "--jit", "off").lines.last
      export("web")
      pack_tests(folder, "compiled")
      visit
      assert_equal "The game has ended.", last_words, console.join("\n")
      assert_equal expected.sub("false", "true"), wait_for_line(/^DIGEST/), "program #{seed}"
      FileUtils.remove_entry(path("out"))
    end
  end

  def pack_tests(project, only)
    names = Dir.glob("{game,test}/**/*", base: project).select { |name| File.file?("#{project}/#{name}") }
    files = names.grep_v(LEFT_OUT).to_h { |name| [name, File.binread("#{project}/#{name}")] }
    write("out/game.data", files.values.join)
    FileUtils.cp(TEST_RUNTIME, path("out"))
    page = File.read(path("out/index.html"))
    page.sub!(%r{(?<=application/json">).*(?=</script>)}) do |json|
      list = files.map { |name, bytes| [name, bytes.size] }
      JSON.generate(JSON.parse(json).merge("files" => list, "tests" => only, "engine" => File.size(TEST_RUNTIME[1])))
    end
    write("out/index.html", page)
  end
end
