require "fileutils"
require "selenium-webdriver"
require "socket"
require "tmpdir"

# The browser that GMR_BROWSER names. Chromium is headless, and the others get a display of their own.
class Browser
  NAME = ENV.fetch("GMR_BROWSER", "chromium")
  abort "GMR_BROWSER must be chromium, firefox or webkit" unless %w[chromium firefox webkit].include?(NAME)

  CHROMIUM_FLAGS = %w[
    --headless --window-size=800,700 --enable-unsafe-swiftshader --disable-dev-shm-usage
    --no-first-run --disable-background-networking --disable-component-update --disable-sync
    --disable-quic --no-proxy-server
  ].freeze
  FIREFOX_SETTINGS = {
    "webgl.force-enabled" => true, # it distrusts a software driver
    "media.autoplay.default" => 1, # as a player has it: sound waits for a gesture
    "dom.storageManager.prompt.testing" => true, "dom.storageManager.prompt.testing.allow" => true,
    "media.cubeb.force_mock_context" => true, # a sound card for a machine with none
    "browser.download.folderList" => 2, "browser.download.alwaysOpenPanel" => false,
    "network.proxy.type" => 0, "network.dns.disabled" => true
  }.freeze

  attr_reader :driver

  def initialize(patience:, time_zone: nil)
    @home = Dir.mktmpdir("gmr-browser")
    @processes = []
    @patience = patience
    @time_zone = time_zone
    @client = Selenium::WebDriver::Remote::Http::Default.new(read_timeout: patience)
    @driver = send("open_#{NAME}")
    # A page answers nothing for as long as it runs the API's tests.
    @driver.manage.timeouts.script = patience
    @first_tab = @driver.window_handle
    at_exit { quit } # before Selenium ends its driver
  ensure
    quit unless @first_tab
  end

  def downloads
    "#{@home}/downloads"
  end

  # Leaves one empty tab, with nothing held down.
  def reset
    (driver.window_handles - [@first_tab]).each do |tab|
      driver.switch_to.window(tab)
      driver.close
    end
    driver.switch_to.window(@first_tab)
    driver.get("about:blank")
    driver.action.release_actions
    driver.logs.get(:browser) if NAME == "chromium"
  end

  def quit
    driver&.quit
  ensure
    @driver = nil
    while (pid = @processes.pop)
      Process.kill("TERM", pid)
      Process.wait(pid)
    end
    FileUtils.rm_rf(@home)
  end

  private

  def open_chromium
    options = Selenium::WebDriver::Chrome::Options.new(args: CHROMIUM_FLAGS.dup)
    options.add_argument("--no-sandbox") if Process.euid.zero?
    options.add_option("goog:loggingPrefs", { browser: "ALL" })
    Selenium::WebDriver.for(:chrome, options: options, http_client: @client).tap do |chromium|
      chromium.execute_cdp("Browser.setDownloadBehavior", behavior: "allow", downloadPath: downloads)
      chromium.execute_cdp("Emulation.setTimezoneOverride", timezoneId: @time_zone) if @time_zone
    end
  end

  def open_firefox
    settings = FIREFOX_SETTINGS.merge("browser.download.dir" => downloads)
    options = { "args" => %w[--width 800 --height 700], "prefs" => settings }
    drive("geckodriver", "browserName" => "firefox", "moz:firefoxOptions" => options)
  end

  def open_webkit
    program = Dir.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser").min or raise "WebKitGTK's MiniBrowser is missing"
    options = { "binary" => program, "args" => %w[--automation --geometry=800x700] }
    drive("WebKitWebDriver", "browserName" => "MiniBrowser", "webkitgtk:browserOptions" => options)
  end

  def drive(program, capabilities)
    port = TCPServer.open("127.0.0.1", 0) { |server| server.addr[1] }
    env = { "DISPLAY" => open_display, "WAYLAND_DISPLAY" => nil, "HOME" => @home, "TZ" => @time_zone }
    @processes << Process.spawn(env, program, "--port=#{port}", %i[out err] => "#{@home}/driver.log")
    wait_for_port(port)
    Selenium::WebDriver.for(:remote, url: "http://127.0.0.1:#{port}", http_client: @client,
                                     capabilities: Selenium::WebDriver::Remote::Capabilities.new(capabilities))
  end

  def open_display
    IO.pipe do |reader, writer|
      @processes << Process.spawn("Xvfb", "-displayfd", writer.fileno.to_s, "-screen", "0", "1280x1024x24",
                                  "-nolisten", "tcp", "-noreset", writer => writer, err: File::NULL)
      writer.close
      ":#{reader.gets.strip}"
    end
  end

  def wait_for_port(port)
    (@patience * 10).times do
      return TCPSocket.new("127.0.0.1", port).close
    rescue Errno::ECONNREFUSED
      sleep 0.1
    end
    raise "the driver did not start: #{File.read("#{@home}/driver.log")}"
  end
end
