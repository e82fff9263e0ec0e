require_relative "browser_helper"

class WebPageTest < BrowserTest
  def test_the_runtime_is_small_and_the_zip_has_the_page_at_its_root
    make_counter_game
    export("web", "out", "--zip")
    unpack("out/counter-web.zip", "site")
    assert_equal %w[LICENSES.txt game.data gmr.js gmr.wasm index.html], files_in("site")
    sizes = %w[game.data gmr.js gmr.wasm index.html].map { |name| Zlib.gzip(File.binread(path("site/#{name}"))).size }
    assert_operator sizes.sum, :<=, 2_000_000
  end

  def test_the_title_stays_text
    title = %(</title></script><img src=x onerror="x=1"> & {{manifest}} ü)
    make_counter_game(title: title)
    write("game/assets/<!--<script>", "")
    export("web")
    visit
    assert_equal "The game has ended.", last_words
    assert_equal [title, title], js("return [document.title, cover.children[0].textContent]")
    assert_equal 0, js("return document.images.length")
  end

  def test_fills_the_window_with_a_pixel_for_each_of_the_screen
    screen = { width: 500, height: 300, deviceScaleFactor: 2, mobile: false }
    devtools("Emulation.setDeviceMetricsOverride", **screen)
    play_in_browser(<<~'RUBY')
      Window.set_size(640, 480)
      def on_resize(width, height)
        puts "size #{width} #{height}"
      end

      def draw
        Graphics.draw_rect(0, 0, Window.width / 2, Window.height, :red)
      end
    RUBY
    assert_equal [1000, 600], js("return [canvas.width, canvas.height]")
    assert_equal [[[255, 0, 0]] * 8, [[0, 0, 0]] * 8], colours.last(16).each_slice(8).to_a

    devtools("Emulation.setDeviceMetricsOverride", **screen, width: 400)
    wait_for_line "size 400 300"
    assert_equal [800, 600], js("return [canvas.width, canvas.height]")
  end

  def test_errors_in_the_game_and_in_loading_it_are_shown
    script("def update(_dt)\n  raise '<b>out of cheese</b>'\nend\n")
    export("web")
    visit
    assert_includes last_words, "game/scripts/main.rb:2: <b>out of cheese</b>"

    export("web", "broken")
    File.truncate(path("broken/game.data"), 10)
    visit("broken/")
    assert_match(/game\.data is damaged/, last_words)

    export("web", "partial")
    File.delete(path("partial/gmr.wasm"))
    visit("partial/")
    assert_match(/gmr\.wasm.*404/, last_words)

    # A script that is cut between two statements still parses.
    whole = File.read(path("partial/gmr.js"))
    [whole[0, whole.size / 2], "var half;", nil].each do |rest|
      rest ? write("partial/gmr.js", rest) : File.delete(path("partial/gmr.js"))
      visit("partial/")
      assert_match(/Could not load gmr\.js/, last_words)
    end

    write("out/gmr.wasm", "\0" * File.size(path("out/gmr.wasm")))
    visit
    assert_match(/gmr\.wasm is damaged/, last_words)
  end

  def test_endless_recursion_can_be_rescued
    play_in_browser(<<~'RUBY')
      class Abyss
        def dive
          [1].each { dive }
        end

        def to_s
          "#{[self].join}!"
        end
      end
      deep = 50_000.times.inject([]) { |inner, _| [inner] }
      ways = [[Abyss.new, :dive], [Abyss.new, :to_s], [Hash.new { |memo, n| memo[n + 1] }, :[], 0],
              *%i[inspect join flatten hash].map { |name| [deep, name] }]
      ways.each do |object, *call|
        object.send(*call)
      rescue SystemStackError
        puts "rescued"
      end
    RUBY
    assert_equal 7, console.grep("rescued").size
  end

  def test_where_new_modules_are_refused_the_interpreter_runs
    prepare_pages("WebAssembly.Module = function () { throw new WebAssembly.CompileError('refused'); };")
    play_in_browser("p [100_000.times.sum { |x| x * 2 }, System.stats[:jit_compilations]]")
    assert_includes console, "[9999900000, 0]"
  end

  deep_test "hot ruby is compiled" do
    play_in_browser("p [100_000.times.sum { |x| x * 2 }, System.stats[:jit_compilations] > 0]")
    assert_includes console, "[9999900000, true]"
  end

  deep_test "a browser that cannot run the game says what it lacks" do
    script("")
    export("web")
    prepare_pages("HTMLCanvasElement.prototype.getContext = () => null;")
    visit
    assert_match(/needs WebGL 2.*another browser\.\z/m, last_words)
    prepare_pages("delete window.WebAssembly;")
    visit
    assert_match(/needs WebAssembly/, last_words)
  end

  deep_test "in a sandbox the game runs or says what it needs" do
    script("puts 'running'")
    embed('sandbox="allow-scripts"')
    assert_match(/sandboxed.*allow-same-origin/, in_frame { last_words })

    @headers = { "access-control-allow-origin" => "*" }
    visit("portal.html")
    in_frame do
      wait_for_game
      assert_match(/will not be saved/, js("return warning.textContent"))
    end
  end

  deep_test "a phone that is turned tells the game its size and safe area" do
    script(<<~'RUBY')
      def on_resize(width, height) = puts("#{width} #{height} #{Window.safe_area.to_a.map(&:to_i)}")
    RUBY
    embed
    in_frame { wait_for_game }
    [[390, 844, [0, 47, 0, 34], "390 844 [0, 47, 390, 763]"], [844, 390, [47, 0, 0, 21], "844 390 [47, 0, 797, 369]"],
     [844, 390, [0, 0, 47, 21], "844 390 [0, 0, 797, 369]"]].each do |width, height, insets, line|
      js("Object.assign(game, { width: #{width}, height: #{height} })")
      in_frame { js("document.getElementById('safe-area').style.padding = '#{insets.rotate.join('px ')}px'") }
      assert wait_for_line(line)
    end
  end

  deep_test "a phones own insets arrive and its gestures leave the page alone" do
    devtools("Emulation.setDeviceMetricsOverride", width: 390, height: 844, deviceScaleFactor: 1, mobile: true)
    devtools("Emulation.setSafeAreaInsetsOverride", insets: { top: 47, bottom: 34 })
    use_touch_screen
    play_in_browser("def update(_dt) = Input.mouse_pressed?(:left) && p(Window.safe_area.to_a)")
    js("addEventListener('contextmenu', (event) => (window.menuOpened ||= !event.defaultPrevented))")
    devtools("Input.synthesizePinchGesture", x: 200, y: 400, scaleFactor: 2, gestureSourceType: "touch")
    devtools("Input.synthesizeTapGesture", x: 200, y: 400, tapCount: 2, gestureSourceType: "touch")
    devtools("Input.synthesizeTapGesture", x: 200, y: 400, duration: 1500, gestureSourceType: "touch")
    wait_for_line "[0.0, 47.0, 390.0, 763.0]"
    assert_equal [1, false, ""], js("return [visualViewport.scale, !!window.menuOpened, String(getSelection())]")
  end
end
