require_relative "browser_helper"

# The game stands still while its tab is hidden or its graphics are lost, and then goes on as it was.
class WebPauseTest < BrowserTest
  # A still picture of everything that the GPU holds, one thing to a cell.
  GALLERY = <<~'RUBY'.freeze
    def init
      Window.set_virtual_resolution(240, 160)
      @file = Texture.load("halves.png")
      @made = Texture.from_image(Image.new(4, 4, [0, 200, 0, 128]))
      @changed = Texture.load("sheet.png").tap { |texture| texture.update(Image.new(4, 4, :yellow)) }
      @canvas = Canvas.new(8, 8).clear(:purple)
      @shader = Shader.load("shaders/flash.frag", color: [1, 1, 0], amount: 0.5)
      @map = Tilemap.from_rows(Texture.load("halves.png"), 2, 2, ["####"] * 4, legend: { "#" => 0 })
      @mesh = Mesh.new([[0, 0], [50, 0], [0, 50]], uvs: [[0, 0], [1, 0], [0, 1]], texture: @file)
      @camera = Camera2D.new
      @lamp = Light.new(Transform2D.new, radius: 500)
      @lighting = Lighting.new(ambient: :gray)
    end

    def update(dt)
      puts "frame #{Time.frame} #{dt}"
      @canvas.clear(:red) if @marks && !Window.focused?
    end

    def draw
      Graphics.clear(:blue)
      [@file, @made, @changed, @canvas].each_with_index do |texture, index|
        texture.draw_ex(index * 60, 0, 0, 50.0 / texture.width)
      end
      Graphics.draw_text("Ag", 0, 60, 50, :white)
      Graphics.mask(-> { Graphics.draw_circle(90, 90, 25, :white) }) { Graphics.draw_rect(60, 60, 60, 60, :red) }
      @shader.use { Graphics.draw_rect(120, 60, 50, 50, :green) }
      @mesh.draw(Transform2D.new(x: 180, y: 60))
      @camera.use do
        @map.draw(0, 1)
        @lighting.draw
      end
    end
  RUBY

  def test_the_picture_comes_back_after_a_lost_context
    play_gallery
    wait_for_line(/^frame 40 /) # by when the canvas has been copied
    before = browser.screenshot_as(:png)
    assert_operator colours(before).uniq.size, :>, 5
    2.times do
      lose_graphics do
        stopped_at = frames.size
        wait_frames(5)
        assert_equal stopped_at, frames.size
      end
      wait_until(-> { "the same picture in #{console.grep_v(/^frame/)}" }) { browser.screenshot_as(:png) == before }
    end
    assert_empty console.grep(/INVALID|error/i)
  end

  deep_test "a context that is lost in the middle of a frame is no error" do
    script(<<~RUBY)
      def draw
        puts "lose" if Time.frame == 2
        return if Time.frame < 2

        @shader ||= Shader.load("shaders/flat.frag")
        @shader.use { (@image ||= Texture.from_image(Image.new(1, 1, :green))).draw_ex(0, 0, 0, 2000) }
      end
    RUBY
    write("game/assets/shaders/flat.frag", "vec4 effect(vec2 uv) { return pixel(uv).grba; }")
    prepare_pages(<<~JS)
      const log = console.log;
      console.log = (line) => line !== "lose" ? log(line) :
        (window.losing = canvas.getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext();
    JS
    export("web")
    visit
    assert_match(/is paused/, last_words)
    js("losing.restoreContext()")
    wait_until(-> { "the picture in #{console}" }) { colours.all? { |colour| red?(colour) } }
  end

  deep_test "a canvas is copied as its tab is hidden" do
    play_gallery("@marks = true")
    js("document.addEventListener('visibilitychange', () => (window.losing ??= lose()))")
    before = colours.count { |colour| red?(colour) }
    hide_tab
    assert_match(/is paused/, last_words)
    js("losing.restoreContext()")
    wait_for_game_to_return
    wait_until("the red canvas") { colours.count { |colour| red?(colour) } > before }
  end

  deep_test "a hidden tab is silent lets go of the controls and can save" do
    listen
    copy_assets
    use_touch_screen
    play_in_browser(<<~'RUBY')
      def init = Audio::Sound.load("beep.wav").play

      def update(dt)
        held = [Input.key_down?(:a), Input.mouse_down?(:left), !Input.touches.empty?].count(true)
        puts "frame #{Window.focused?} #{held} #{dt}"
        Storage[:left] = true unless Window.focused?
        puts "saved" if Time.frame == 1 && Storage[:left]
      end
    RUBY
    browser.action.key_down("a").perform
    touch([50, 50]) if NAME != "webkit"
    wait_for_line(/^frame true [1-3]/)
    wait_until("the sound") { js("return heard.context.state") == "running" }
    js("heard.context.addEventListener('statechange', () => console.log(`${heard.context.state} ${document.hidden}`))")
    hide_tab
    wait_for_line "running false"
    wait_until("a frame after the return") { frames.drop_while { |line| line.include?("true") }.size > 2 }
    assert_includes console, "suspended true"
    away, *after = frames.drop_while { |line| line.include?("true") }
    assert_match(/^frame false 0/, away)
    assert_match(/^frame true 0/, after.last)
    assert_operator after.map { |line| line.split.last.to_f }.max, :<=, 0.05
    visit
    assert wait_for_line("saved")
  end

  private

  def red?((red, green, blue))
    red > 100 && green + blue < 100
  end

  def frames
    console.grep(/^frame /)
  end

  def play_gallery(more = "")
    copy_assets
    prepare_pages(<<~JS)
      window.lose = () => {
        const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        extension.loseContext();
        return extension;
      };
    JS
    play_in_browser(GALLERY + more)
  end

  def lose_graphics
    js("window.losing = lose()")
    assert_match(/is paused/, last_words)
    yield
    js("losing.restoreContext()")
    wait_for_game_to_return
  end

  def wait_for_game_to_return
    wait_until(-> { "the game in #{console.grep_v(/^frame/)}" }) { js("return cover.hidden") }
  end

  # Looks at another tab until the game's has been hidden for a second.
  def hide_tab
    skip "WebKitGTK's driver cannot bring another tab to the front" if NAME == "webkit"
    js(<<~JS)
      document.addEventListener("visibilitychange", () => setTimeout(() => (localStorage.away = "yes"), 1000));
    JS
    game = browser.window_handle
    browser.switch_to.new_window(:tab)
    browser.get("http://127.0.0.1:#{host[:Port]}/out/LICENSES.txt")
    wait_until("the tab to be hidden") { js("return localStorage.away") }
    browser.switch_to.window(game)
  end
end
