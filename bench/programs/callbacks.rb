# Stored blocks: handlers of events, easing curves in a Hash, and methods from define_method.

class Bus
  def initialize
    @handlers = Hash.new { |handlers, name| handlers[name] = [] }
  end

  def on(name, &handler)
    @handlers[name] << handler
  end

  def emit(name, *details)
    @handlers[name].each { |handler| handler.call(*details) }
  end
end

class Fade
  CURVES = { linear: ->(t) { t }, square: ->(t) { t * t }, out: ->(t) { 1 - ((1 - t) * (1 - t)) } }.freeze
  CURVES.each_key { |name| define_method(:"#{name}?") { @name == name } }

  def initialize(name, bus)
    @name = name
    @curve = CURVES[name]
    @bus = bus
    @time = 0.0
  end

  def update(dt)
    @time = (@time + dt) % 1
    @bus.emit(:faded, @curve.call(@time), square? ? 2 : 1)
  end
end

bus = Bus.new
total = 0.0
calls = 0
3.times { |weight| bus.on(:faded) { |value, scale| total += value * scale * weight } }
bus.on(:faded) { calls += 1 }
fades = Array.new(900) { |index| Fade.new(Fade::CURVES.keys[index % 3], bus) }
800.times { fades.each { |fade| fade.update(0.016) } }
puts total.round + calls
