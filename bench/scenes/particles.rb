# A fountain that keeps COUNT particles alive. Each is 2 pixels wide, falls and fades.
def setup
  @emitter = Emitter.new(Transform2D.new(x: 400, y: 300),
                         texture: Texture.load("red.png"), size: 2, rate: COUNT * 2, life: 0.5,
                         limit: COUNT * 2, speed: 50..500, gravity: [0, 300], alpha: [1, 0])
end

def step(_dt); end

def render
  @camera.use { @emitter.draw }
end

def checksum
  @emitter.count
end
