require "selenium-webdriver"
require "webrick"
require_relative "helper"

# A test with a browser of its own, and a plain static host for its scratch folder.
class BrowserTest < ExportTest
  FLAGS = %w[
    --headless --window-size=800,700 --enable-unsafe-swiftshader --disable-dev-shm-usage
    --no-first-run --disable-background-networking --disable-component-update --disable-sync
    --disable-quic --no-proxy-server
  ].freeze

  def teardown
    @browser&.quit
    @host&.shutdown
  end

  def browser
    @browser ||= begin
      options = Selenium::WebDriver::Chrome::Options.new(args: FLAGS.dup)
      options.add_argument("--no-sandbox") if Process.euid.zero?
      options.add_option("goog:loggingPrefs", { browser: "ALL" })
      client = Selenium::WebDriver::Remote::Http::Default.new(read_timeout: PATIENCE * 10)
      Selenium::WebDriver.for(:chrome, options: options, http_client: client)
    end
  end

  def host
    @host ||= WEBrick::HTTPServer.new(
      BindAddress: "127.0.0.1", Port: 0, DocumentRoot: folder, AccessLog: [],
      Logger: WEBrick::Log.new(File::NULL)
    ).tap { |server| Thread.new { server.start } }
  end

  def visit(name = "out/")
    console.clear if @browser
    browser.get("http://127.0.0.1:#{host[:Port]}/#{name}")
  end

  def play_in_browser(source)
    script(source)
    export("web")
    visit
    wait_for_game
  end

  def js(source, *arguments)
    browser.execute_script(source, *arguments)
  end

  # Runs in each page before the page's own scripts.
  def prepare_pages(source)
    browser.execute_cdp("Page.addScriptToEvaluateOnNewDocument", source: source)
  end

  # The lines of the browser's console since the last visit.
  def console
    entries = browser.logs.get(:browser).map(&:message)
    texts = entries.map do |entry|
      (text = entry[/\A\S+ \S+ (".*")\z/m, 1]) ? JSON.parse(text) : entry
    end
    (@console ||= []).concat(texts)
  end

  def wait_for_line(pattern)
    wait_until(-> { "#{pattern.inspect} in #{console}" }) { console.grep(pattern).last }
  end

  def wait_for_game
    wait_until(-> { "the game in #{console}" }) { js("return cover.hidden || !message.hidden") }
    assert_equal "", js("return message.textContent")
  end

  def wait_frames(count)
    count.times { browser.execute_async_script("requestAnimationFrame(arguments[0])") }
  end

  # A browser has no virtual gamepad, so this stands in for its Gamepad API. The page gains
  # `pressPad(button, down)`.
  def plug_in_gamepad
    js(<<~JS)
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      const gamepad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
                        axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [gamepad];
      dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
      window.pressPad = (button, down) => {
        buttons[button] = { pressed: down, value: Number(down) };
        gamepad.timestamp++;
      };
    JS
    wait_frames(3)
  end

  # What the page says once the game is over.
  def last_words
    wait_until(-> { "the end in #{console}" }) { js("return !message.hidden && message.innerText") }
  end

  # The colours of the page as the browser shows it, on a grid of 16 by 16.
  def colours(png = browser.screenshot_as(:png))
    browser.execute_async_script(<<~JS, [png].pack("m0"))
      const [data, done] = arguments;
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
      image.decode().then(() => {
        const grid = new OffscreenCanvas(16, 16).getContext("2d");
        grid.imageSmoothingEnabled = false;
        grid.drawImage(image, 0, 0, 16, 16);
        const { data } = grid.getImageData(0, 0, 16, 16);
        done(Array.from({ length: 256 }, (_, i) => [...data.slice(i * 4, i * 4 + 3)]));
      });
    JS
  end
end
