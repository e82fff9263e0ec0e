# What does a crowd cost? It chases a target that runs through a map with a fifth of its cells solid.
SIDE = 256
CHASERS = 1000
FRAMES = 600
TARGET_SPEED = 12 # cells a second

def init
  Graphics.pixels_per_unit = 1
  random = Random.new(1)
  @map = Tilemap.new(Texture.from_image(Image.new(1, 1, :white)), 1, 1, SIDE, SIDE).define_tile(0, solid: true)
  (SIDE * SIDE / 5).times { @map.set(random.rand(SIDE), random.rand(SIDE), 0) }
  @map.fill_rect(0, SIDE / 2, SIDE, 1, -1)
  @chasers = Array.new(CHASERS) { Transform2D.new(x: random.rand * SIDE, y: random.rand * SIDE) }
  @target = Vec2.new(64, SIDE / 2)
  @times = { true => [], false => [] }
end

def update(dt)
  started = Time.now
  @target += Vec2.new(TARGET_SPEED * dt, 0)
  goal = @map.cell_at(@target)
  moved = @field&.goal != goal
  @field = @map.flow_field(goal) if moved
  @chasers.each { |chaser| chaser.position += @field.direction_at(chaser.position) * (8 * dt) }
  @times[moved] << ((Time.now - started) * 1000)
  report if Time.frame == FRAMES
end

def report
  with, without = @times.values.map { |times| times.sort[times.size / 2] }
  puts format("chasers: %<count>d take %<without>.2f ms a frame, and %<with>.2f ms when the field is made again",
              count: CHASERS, without: without, with: with)
  System.quit
end
