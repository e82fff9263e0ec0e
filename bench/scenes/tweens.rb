# COUNT points glide to new places, each again as soon as it arrives. Nothing is drawn.
def setup
  @points = Array.new(COUNT) { Transform2D.new(x: random * 800) }
  @points.each { |point| glide(point) }
end

def glide(point)
  Tween.to(point, :x, random * 800, duration: 0.5 + random, ease: :in_out_quad)
       .on_complete { glide(point) }
end

def step(_dt); end

def render; end

def checksum
  @points.sum(&:x) / COUNT
end
