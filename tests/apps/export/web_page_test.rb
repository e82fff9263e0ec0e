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
    browser.execute_cdp("Emulation.setDeviceMetricsOverride", **screen)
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

    browser.execute_cdp("Emulation.setDeviceMetricsOverride", **screen, width: 400)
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

  def test_a_hidden_tab_gives_no_giant_step
    play_in_browser("def update(dt)\n  puts \"dt \#{dt}\"\nend\n")
    game = browser.window_handle
    browser.switch_to.new_window(:tab)
    sleep 1.5
    browser.switch_to.window(game)
    seen = console.size
    wait_until("more frames") { console.size > seen + 3 }
    assert_operator console.grep(/^dt /).map { |line| line[3..].to_f }.max, :<=, 0.05
  end
end
