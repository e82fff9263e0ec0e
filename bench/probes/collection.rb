# With 200,000 live objects and 5,000 new ones a frame, how long does a frame collect for?
def init
  @live = Array.new(100_000) { |i| Sprite.new(Texture.load("red.png"), Transform2D.new(x: i)) }
  @collected = System.stats[:collection_seconds]
  @pauses = []
end

def update(_dt)
  @latest = Array.new(5000) { |i| Vec2.new(i, i) } # kept for a frame, or the JIT would make none
  total = System.stats[:collection_seconds]
  @pauses << (total - @collected)
  @collected = total
  return if @pauses.size < 600

  puts format("collection: %<mean>.2f ms a frame on average, %<worst>.2f ms at worst",
              mean: @pauses.sum * 1000 / @pauses.size, worst: @pauses.max * 1000)
  System.quit
end
