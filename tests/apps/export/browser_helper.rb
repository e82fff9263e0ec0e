require "webrick"
require_relative "browser"
require_relative "helper"

# A test with a browser, and a plain static host for its scratch folder. A host keeps its port until
# the process ends, which gives each test storage of its own. So a browser that is left in good order
# is handed on to the next test.
class BrowserTest < ExportTest
  NAME = Browser::NAME

  # Only Chromium's driver reads the console, so for the others the topmost page collects it.
  CONSOLE_COLLECTOR = <<~JS.freeze
    window.printed = [];
    addEventListener("message", ({ data }) => printed.push(data));
    for (const kind of ["log", "warn", "error"]) {
      console[kind] = (line) => (window === top ? printed.push(String(line)) : top.postMessage(String(line), "*"));
    }
  JS

  # Defines a test that only `./dev test deep` runs, which names each browser in turn.
  def self.deep_test(name, &body)
    define_method("test_#{name.tr(' ', '_')}", &body) if ENV.key?("GMR_BROWSER")
  end

  class << self
    attr_accessor :spare
  end

  def teardown
    if @session && (passed? || skipped?) && !@altered
      @session.reset
      BrowserTest.spare = @session
    else
      @session&.quit
    end
  end

  def chromium?
    NAME == "chromium"
  end

  def session
    @session ||= BrowserTest.spare.tap { BrowserTest.spare = nil } || Browser.new(patience: PATIENCE * 10)
  end

  def browser
    session.driver
  end

  # Call it before anything else that needs the browser.
  def use_time_zone(zone)
    @altered = true
    @session = Browser.new(patience: PATIENCE * 10, time_zone: zone)
  end

  # Calls Chromium's DevTools, for what WebDriver has no command for.
  def devtools(command, **parameters)
    skip "#{NAME}'s driver has nothing like #{command}" unless chromium?
    @altered = true
    browser.execute_cdp(command, **parameters)
  end

  # `@headers` are added to each response.
  def host
    @host ||= WEBrick::HTTPServer.new(
      BindAddress: "127.0.0.1", Port: 0, AccessLog: [], Logger: WEBrick::Log.new(File::NULL)
    ).tap do |server|
      files = WEBrick::HTTPServlet::FileHandler.new(server, folder)
      server.mount_proc("/") { |request, response| serve(files, request, response) }
      Thread.new { server.start }
    end
  end

  def serve(files, request, response)
    files.service(request, response)
    { "cache-control" => "no-store", **@headers.to_h }.each { |name, value| response[name] = value }
    return unless response.content_type == "text/html"

    scripts = [*(CONSOLE_COLLECTOR unless chromium?), *@preparations].map { |source| "<script>{#{source}}</script>" }
    page = response.body.read.tap { response.body.close }
    response.body = page.sub(/<style>|<body/) { |tag| scripts.join + tag }
    response.content_length = response.body.bytesize
  end

  def visit(name = "out/")
    console.clear if @session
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
    (@preparations ||= []) << source
  end

  # The lines of the browser's console since the last visit.
  def console
    (@console ||= []).concat(chromium? ? chromium_log : js("return window.printed?.splice(0) ?? []"))
  end

  def chromium_log
    browser.logs.get(:browser).map(&:message).map do |entry|
      (text = entry[/\A\S+ \S+ (".*")\z/m, 1]) ? JSON.parse(text) : entry
    end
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

  # Puts a finger down at each point, or lifts them all if there is none.
  def touch(*points)
    skip "WebKitGTK's driver turns fingers into the mouse" if NAME == "webkit"
    if chromium?
      fingers = points.each_with_index.map { |(x, y), id| { x: x, y: y, id: id } }
      return devtools("Input.dispatchTouchEvent", type: points.empty? ? "touchEnd" : "touchStart", touchPoints: fingers)
    end
    return browser.action.release_actions if points.empty?

    fingers = points.each_with_index.map do |(x, y), id|
      { type: "pointer", id: "finger#{id}", parameters: { pointerType: "touch" },
        actions: [{ type: "pointerMove", x: x, y: y }, { type: "pointerDown", button: 0 }] }
    end
    browser.send(:bridge).send_actions(fingers)
  end

  # Call it before the page is visited.
  def use_touch_screen
    devtools("Emulation.setTouchEmulationEnabled", enabled: true, maxTouchPoints: 5) if chromium?
  end

  # Shows the game in an iframe of 400 by 300, between two text fields, on a page that scrolls.
  def embed(attributes = "")
    export("web")
    write("portal.html", <<~HTML)
      <body style="margin: 0; height: 5000px">
      <input id="above" style="position: absolute; left: 500px">
      <iframe id="game" src="out/" width="400" height="300" style="border: 0" #{attributes}></iframe>
      <input id="below"><script>below.focus()</script>
    HTML
    visit("portal.html")
  end

  def in_frame
    browser.switch_to.frame(browser.find_element(id: "game"))
    yield
  ensure
    browser.switch_to.default_content
  end

  # A browser has no virtual gamepad, so this stands in for its Gamepad API. The page gains
  # `pressPad(button, down)`, and `lastEffect` once the pad has rumbled.
  def plug_in_gamepad
    js(<<~JS)
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      const gamepad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
                        axes: [0, 0, 0, 0], buttons,
                        vibrationActuator: { playEffect: async (...effect) => (window.lastEffect = effect) } };
      navigator.getGamepads = () => [gamepad];
      dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
      window.pressPad = (button, down) => {
        buttons[button] = { pressed: down, value: Number(down) };
        gamepad.timestamp++;
      };
    JS
    wait_frames(3)
  end

  # Has pages count their blocks of sound in `heard`, which also has the loudest sample and the context.
  def listen
    prepare_pages(<<~JS)
      window.heard = { blocks: 0, peak: 0 };
      const create = AudioContext.prototype.createScriptProcessor;
      AudioContext.prototype.createScriptProcessor = function (...options) {
        const node = create.apply(this, options);
        heard.context = this;
        queueMicrotask(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
          heard.blocks++;
          heard.peak = Math.max(heard.peak, ...outputBuffer.getChannelData(0));
        }));
        return node;
      };
    JS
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
