# What do 10,000 waiting sequences cost a frame? First all wait for time. Then each of 5,000 awaits one of the rest.
COUNT = 10_000
FRAMES = 200

def init
  @times = []
  @sleepers = Array.new(COUNT) { Sequence.start { |s| s.wait(1000) } }
end

def update(_dt)
  if @times.size == FRAMES
    @sleepers.pop(COUNT / 2).each(&:cancel)
    @sleepers.each { |sleeper| Sequence.start { |s| s.await(sleeper) } }
  end
  @started = Time.now
end

def draw
  @times << (Time.now - @started)
  return if @times.size < FRAMES * 2

  waiting, awaiting = @times.each_slice(FRAMES).map { |times| format("%.3f", times.sort[FRAMES / 2] * 1000) }
  puts "sequences: #{COUNT} wait in #{waiting} ms, and with half of them awaiting in #{awaiting} ms"
  System.quit
end
