test "the clipboard starts empty, and holds what the game or the player put there" do
  assert_equal "", System.clipboard
  System.clipboard = "Zoë"
  step
  assert_equal "Zoë", System.clipboard
  send_input 'clipboard "a\x0d\x0ab\xff"'
  step
  assert_equal "a\nb\uFFFD", System.clipboard
end

test "the clipboard refuses what is not text, and keeps what it had" do
  assert_equal "", System.clipboard
  ["a\0b", "\xFF"].each { |bytes| assert_refused("UTF-8") { System.clipboard = bytes } }
  assert_refused("nil") { System.clipboard = nil }
  assert_equal "", System.clipboard
end

test "the locale is the same in every test until it is sent" do
  assert_equal "en-US", System.locale
  send_input "locale pl-PL"
  step
  assert_equal "pl-PL", System.locale
end

test "only web and mail addresses are opened" do
  ["https://example.com/a b", "HTTP://example.com", "mailto:someone@example.com"].each do |url|
    assert_same System, System.open_url(url)
  end
  ["file:///tmp/a", "javascript:a()", "example.com", " https://example.com", "https://", ""].each do |url|
    assert_refused("https://") { System.open_url(url) }
  end
  assert_refused("control") { System.open_url("https://example.com/\n") }
end
