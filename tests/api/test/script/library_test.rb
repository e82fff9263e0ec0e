module Saved
  Spot = Data.define(:x, :y)

  class Hero
    attr_reader :parts

    def initialize(*parts)
      @parts = parts
    end
  end
end

def copy_of(object)
  Marshal.load(Marshal.dump(object))
end

def load_bytes(bytes)
  Marshal.load("\x04\b#{bytes}") # rubocop:disable Security/MarshalLoad
end

test "a walk of a Hash leaves out the keys that it adds, however the table is rebuilt" do
  table = (1..50).to_h { |number| [number, number] }
  seen = []
  table.each_key do |key|
    seen << key
    table.delete(key)
    5.times { |offset| table[(key * 100) + offset] = 0 }
  end
  assert_equal [(1..50).to_a, 250], [seen, table.size]
end

test "a Hash that a value's own method empties is not read past its end" do
  table = {}
  saboteur = Object.new
  saboteur.define_singleton_method(:inspect) { table.keys.drop(1).each { |key| table.delete(key) }.to_s }
  table.merge!((1..30).to_h { |number| [number, saboteur] })
  assert_refused("modified") { table.inspect }
end

test "a Struct whose members are replaced while it is compared" do
  type = Struct.new(*("a".."z").map(&:to_sym))
  first, second = Array.new(2) { type.new(0, 1) }
  first.a = Object.new
  first.a.define_singleton_method(:==) { |_| first.send(:initialize_copy, type.new(0, 2)) }
  refute_equal first, second
end

test "format reads its template before any to_s can change it" do
  template = +"%s, and then enough text to be kept apart from its String"
  changer = Object.new
  changer.define_singleton_method(:to_s) { template.replace("x" * 999)[0] }
  assert_equal "x, and then", format(template, changer)[0, 11]
end

test "a percent sign at the end of a template stands for itself" do
  assert_equal "5%", format("%d%", 5)
end

test "Vec2, Vec3 and Rect come apart for patterns, and stay whole in a list" do
  values = [Vec2.new(1, 2), Vec3.new(1, 2, 3), Rect.new(1, 2, 3, 4)]
  assert_equal [[1, 2], [1, 2, 3], [1, 2, 3, 4]], values.map(&:deconstruct)
  assert_equal [{ x: 1, y: 2 }, { x: 1, y: 2, z: 3 }, { x: 1, y: 2, w: 3, h: 4, width: 3, height: 4 }],
               values.map { |value| value.deconstruct_keys(nil) }
  assert_equal values, [values].flatten
end

test "Data comes apart for patterns" do
  spot = Saved::Spot.new(1, 2)
  assert_equal [[1, 2], { y: 2 }], [spot.deconstruct, spot.deconstruct_keys([:y])]
end

test "Marshal copies a game's objects with the engine's values in them" do
  parts = [Saved::Spot.new(1, [2]), Vec2.new(0.1, 2), Vec3.new(1, 2, 3), Rect.new(1, 2, 3, 4)]
  copy = copy_of(Saved::Hero.new(*parts))
  assert_equal parts, copy.parts
  assert copy.parts[0].frozen?
end

test "Marshal refuses what has a native half, in both directions" do
  assert_refused("Transform2D") { Marshal.dump([Transform2D.new]) }
  %w[Transform2D Proc Fiber Array Method Class NilClass Regexp].each do |name|
    assert_refused(name) { load_bytes("o:#{(name.size + 5).chr}#{name}\0") }
  end
end

test "Marshal has limits on depth and on counts" do
  assert_refused("limit") { Marshal.dump(5000.times.inject([]) { |inner, _| [inner] }) }
  assert_refused("limit") { load_bytes("[\x06" * 5000) }
  assert_refused("limit") { load_bytes("I:\x06a\x06" * 5000) }
  assert_refused("too short") { load_bytes("[\x04\xFF\xFF\xFF\x3F") }
  assert_refused("leads nowhere") { load_bytes("@\x07") }
end

test "damaged Marshal data loads as something or raises a plain error" do
  random = Random.new(3)
  bytes = Marshal.dump([Saved::Hero.new(Saved::Spot.new(1.5, "é"), 1..2, /a/, 2**70, Vec2.new, Time.at(0)),
                        { a: :a }]).bytes
  errors = Array.new(600) do
    changed = bytes.dup
    changed[random.rand(2...bytes.size)] = random.rand(2) == 0 ? random.rand(256) : bytes.sample(random: random)
    load_bytes(changed.drop(2).pack("C*"))
    nil
  rescue ArgumentError, TypeError, RegexpError => e
    e
  end
  assert errors.compact.size > 300
  bytes.each_index { |size| assert_refused("too short") { Marshal.load(bytes.first(size).pack("C*")) } } # rubocop:disable Security/MarshalLoad
end

test "a game's own Singleton or Marshal is a new one" do
  Object.class_eval("class Singleton; end; module Marshal; end", __FILE__, __LINE__)
  assert_equal [Class, false], [Singleton.class, Marshal.respond_to?(:dump)]
end
