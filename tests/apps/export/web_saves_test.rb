require_relative "browser_helper"

class WebSavesTest < BrowserTest
  # Makes every opening of a database slow, and counts the transactions that write.
  SLOW_STORAGE = <<~JS.freeze
    const success = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
    Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
      set(handler) { success.set.call(this, (event) => setTimeout(handler, 1500, event)); },
    });
  JS
  COUNT_WRITES = <<~JS.freeze
    window.writes = { open: 0, most: 0, done: 0 };
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (stores, mode) {
      const transaction = begin.call(this, stores, mode);
      if (mode !== "readwrite") return transaction;
      writes.most = Math.max(writes.most, ++writes.open);
      transaction.addEventListener("complete", () => (writes.open--, writes.done++));
      return transaction;
    };
  JS

  def setup
    prepare_pages(COUNT_WRITES)
  end

  # The text of a file in the browser's database, once it is there.
  def stored(name)
    browser.execute_async_script(<<~JS, name)
      const [name, done] = arguments;
      indexedDB.databases().then(([{ name: folder }]) => {
        indexedDB.open(folder).onsuccess = ({ target }) => {
          const store = target.result.transaction("FILE_DATA").objectStore("FILE_DATA");
          store.get(`${folder}/${name}`).onsuccess = ({ target: { result } }) =>
            done(result ? new TextDecoder().decode(result.contents) : null);
        };
      });
    JS
  end

  # Plays the counter game to its end, and returns its number of starts once that is saved.
  def count_at(address)
    visit(address)
    assert_equal "The game has ended.", last_words
    starts = wait_for_line(/^start /)[/\d+/].to_i
    # Loading the saves takes a transaction too, if there are any.
    wait_until("the sync") { js("return writes.done") >= (starts > 1 ? 2 : 1) }
    starts
  end

  def test_a_save_survives_a_reload_however_slow_the_storage
    prepare_pages(SLOW_STORAGE)
    make_counter_game
    export("web")
    [1, 2].each do |start|
      count_at("out/")
      assert_equal counter_lines(start, "web"), console.grep_v(/WebGL|GL Driver/)
    end
  end

  def test_games_on_one_host_share_saves_only_by_id
    make_counter_game
    %w[a b].each { |name| export("web", name) }
    make_counter_game(id: "counter")
    %w[first moved].each { |name| export("web", name) }
    assert_equal([1, 1, 2, 1, 2], %w[a/ b/ a/index.html first/ moved/].map { |at| count_at(at) })
  end

  def test_every_write_syncs_by_itself_one_at_a_time
    prepare_pages(<<~JS)
      window.asked = 0;
      Object.defineProperty(navigator, "storage", { value: { persist: async () => ++asked } });
    JS
    play_in_browser(<<~RUBY)
      def update(_dt)
        File.write_text("slots/gone.txt", "soon") if Time.frame == 1
        File.delete("slots/gone.txt") if Time.frame == 10
        File.write_text("slots/frame.txt", Time.frame.to_s) if Time.frame <= 30
      end
    RUBY
    wait_until("the last write") { stored("slots/frame.txt") == "30" }
    assert_nil stored("slots/gone.txt")
    assert_equal 1, js("return writes.most")
    assert_equal 1, js("return asked"), "requests that the saves be kept"
  end

  def test_a_second_tab_does_not_undo_the_saves_of_the_first
    play_in_browser(<<~RUBY)
      File.write_text("best.txt", "old") unless File.exists?("best.txt")
      def update(_dt)
        File.write_text("options.txt", "loud") if Input.key_pressed?(:o)
        %w[best.txt slots/1.txt].each { |name| File.write_text(name, "new") } if Input.key_pressed?(:s)
      end
    RUBY
    wait_until("the first save") { stored("best.txt") }
    idle = browser.window_handle
    browser.switch_to.new_window(:window)
    visit
    wait_for_game
    browser.action.send_keys("s").perform
    wait_until("the second save") { stored("slots/1.txt") }
    browser.switch_to.window(idle)
    browser.action.send_keys("o").perform
    wait_until("the third save") { stored("options.txt") }
    assert_equal %w[new new], [stored("best.txt"), stored("slots/1.txt")]
  end

  def test_two_tabs_keep_each_others_storage_keys
    play_in_browser(<<~RUBY)
      Storage[:big] = 9_223_372_036_854_775_807 unless Storage.has_key?(:big)
      Storage[:gone] = { "a\\": " => [1, "\\n"] }
      def update(_dt)
        Storage[:volume] = 1 if Input.key_pressed?(:v)
        Storage.set(:cave, "open").delete(:gone) if Input.key_pressed?(:c)
      end
    RUBY
    wait_until("the first save") { stored("gmr-storage.json") }
    first = browser.window_handle
    browser.switch_to.new_window(:window)
    visit
    wait_for_game
    browser.action.send_keys("c").perform
    wait_until("the second save") { stored("gmr-storage.json").include?("cave") }
    browser.switch_to.window(first)
    browser.action.send_keys("v").perform
    wait_until("the third save") { stored("gmr-storage.json").include?("volume") }
    assert_equal({ "big" => (2**63) - 1, "cave" => "open", "volume" => 1 },
                 JSON.parse(stored("gmr-storage.json"))["values"])
  end

  def test_with_storage_denied_the_game_runs_and_warns
    prepare_pages(<<~JS)
      Object.defineProperty(window, "indexedDB", {
        get() { throw new DOMException("not here", "SecurityError"); },
      });
    JS
    make_counter_game
    export("web")
    visit
    assert_equal "The game has ended.", last_words
    assert_includes console, "start 1"
    assert_match(/will not be saved/, js("return warning.textContent"))
  end
end
