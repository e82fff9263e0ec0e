# Does a list cost only what is in view? Each of these scrolls by a row a frame.
COUNTS = [300, 10_000, 1_000_000].freeze
FRAMES = 200

def init
  @times = []
end

def draw
  count = COUNTS[@times.size / FRAMES]
  started = Time.now
  UI.draw do |ui|
    ui.scroll(id: count, count: count, width: 300, scroll_to: count - FRAMES + @times.size % FRAMES) do |index|
      ui.button("Row #{index}") { @chosen = index }
    end
  end
  @times << (Time.now - started)
  return if @times.size < FRAMES * COUNTS.size

  medians = @times.each_slice(FRAMES).map { |times| times.sort[FRAMES / 2] * 1000 }
  puts "list: #{COUNTS.zip(medians).map { |rows, ms| "#{rows} rows in #{format('%.3f', ms)} ms" }.join(', ')}"
  System.quit
end
