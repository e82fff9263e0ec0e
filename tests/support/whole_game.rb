require_relative "cli_case"

# A test that needs a whole game: its top level, its hooks or its exit status. The game has the API
# tests' assets, and the methods of game_helpers.rb.
class WholeGameCase < CliTest
  def setup
    copy_assets
    script File.read(File.join(__dir__, "game_helpers.rb")), "a_helpers.rb"
  end

  # Of the screenshot in frame.png.
  def assert_color(hex, x, y)
    seen = (@picture ||= Picture.new(path("frame.png")))[x, y]
    [hex].pack("H*").bytes.zip(seen) { |wanted, got| assert_in_delta wanted, got, 8, "at #{x}, #{y}" }
  end
end
