# How long do 100,000 particles take to simulate? None is drawn.
def init
  @emitter = Emitter.new(Transform2D.new, rate: 100_000, life: 1, speed: 1..9, gravity: [0, 9], drag: 1)
  @times = []
end

def update(_dt)
  @started = Time.now
end

def draw
  @times << (Time.now - @started) if Time.frame > 100
  return if @times.size < 200

  puts format("emitter: %<count>d particles in %<ms>.2f ms", count: @emitter.count, ms: @times.sort[100] * 1000)
  System.quit
end
