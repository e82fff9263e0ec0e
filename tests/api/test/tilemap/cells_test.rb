def cells_of(map)
  Array.new(map.height) { |y| Array.new(map.width) { |x| map.get(x, y) } }
end

def empty_map(columns = 3, rows = 2)
  Tilemap.new(Texture.load("sheet.png"), 24, 12, columns, rows)
end

test "a new tilemap is empty and knows its sizes" do
  map = empty_map
  assert_equal [3, 2, 24, 12], [map.width, map.height, map.tile_width, map.tile_height]
  assert_equal [[-1, -1, -1], [-1, -1, -1]], cells_of(map)
  assert_same Texture.load("sheet.png"), map.texture
  assert_same Tilemap, Graphics::Tilemap
  assert_equal "#<Tilemap 3x2, tiles 24x12>", map.inspect
end

test "tilemap writes are clipped to the map" do
  map = empty_map.fill(1).fill_rect(-5, 1, 7, 1e300, 2).set(2.9, 0, -1).set(3, 0, 7).set(-0.5, 0, 7)
  assert_equal [[1, 1, -1], [2, 2, 1]], cells_of(map)
  assert_equal(-1, map.get(1e300, -(2**62)))
end

test "a tilemap refuses bad sizes and indexes, and changes nothing" do
  assert_refused("columns") { empty_map(0, 1) }
  assert_refused("limit") { empty_map(4097, 4096) }
  assert_refused("limit") { empty_map(2**62, 2**62) }
  assert_refused("tile size") { Tilemap.new(Texture.load("sheet.png"), 0, 24, 1, 1) }
  map = empty_map
  assert_refused("-2") { map.set(0, 0, -2) }
  assert_refused("limit") { map.fill(2**40) }
  assert_refused("width") { map.fill_rect(2, 0, -1, 1, 0) }
  assert_refused("points") { map.define_tile(0, shape: [[0, 0], [1, 1]]) }
  assert_equal(-1, map.get(0, 0))
  assert_nil map.fill(0).tile_properties(0, 0)
end

test "a tilemap may have 4096 by 4096 cells" do
  assert_equal 5, empty_map(4096, 4096).set(4095, 4095, 5).get(4095, 4095)
end

test "tiles have properties, from a Hash or keywords" do
  map = empty_map.set(0, 0, 1).set(1, 0, 2)
  map.define_tile(1, { "solid" => true, kind: "ice", slippery: 1 })
  map.define_tile(2, hazard: true, damage: 3, platform: true, ladder: true, water: true)
  flags = %i[solid? wall? slippery? hazard? platform? ladder? water?]
  assert_equal([true] * 3 + [false] * 4, flags.map { |flag| map.send(flag, 0, 0) })
  assert_equal([false] * 3 + [true] * 4, flags.map { |flag| map.send(flag, 1, 0) })
  assert_equal([false] * 7, flags.map { |flag| map.send(flag, -1, 0) })
  assert_equal [0, 3], [map.damage(0, 0), map.damage_at(1, 0)]
  assert_equal "ice", map.tile_property(0, 0, "kind")
  assert_equal({ solid: true, kind: "ice", slippery: 1 }, map.tile_properties(0, 0))
  refute map.define_tile(1, kind: "air").solid?(0, 0)
end

test "a copy of a tilemap has its own cells and definitions" do
  map = empty_map.fill(1).define_tile(1, solid: true)
  copy = map.dup.set(0, 0, 2)
  assert copy.solid?(1, 0)
  copy.define_tile(1, water: true)
  assert_equal [1, true, false], [map.get(0, 0), map.solid?(1, 0), map.water?(1, 0)]
end

test "from_rows reads a legend and names a stray character" do
  sheet = Texture.load("sheet.png")
  map = Tilemap.from_rows(sheet, 24, 24, ["#é.\n", " #"], legend: { "#" => 0, "é" => 5 })
  assert_equal [[0, 5, -1], [-1, 0, -1]], cells_of(map)
  assert_refused('"x"', "row 1") { Tilemap.from_rows(sheet, 24, 24, [".", "x"], legend: {}) }
end

test "cells convert to and from world units" do
  map = empty_map
  assert_equal [2, -1], map.cell_at([2.5, -0.1])
  assert_equal Rect.new(2, 0.5, 1, 0.5), map.cell_rect(2, 1)
  assert_equal Rect.new(0, 0, 3, 1), map.bounds
end

test "tilemap_resolve works in world units" do
  map = empty_map(4, 4).fill_rect(0, 3, 4, 1, 0).fill_rect(3, 0, 1, 4, 0)
  map.define_tile(0, solid: true)
  hit = Collision.tilemap_resolve(map, 2.25, 0.625, 1, 1, 4, 2)
  assert_equal [2, 0.5, 0, 0], [hit.x, hit.y, hit.vx, hit.vy]
  assert hit.right? && hit.grounded? && hit.hit_horizontal? && hit.hit_vertical? && hit.any?
  refute hit.left? || hit.top?
  Graphics.pixels_per_unit = 1
  refute Collision.tilemap_resolve(map, 2.25, 0.625, 1, 1, 4, 2).any?
  assert Collision.tilemap_resolve(map, 0, 35, 1, 1, 0, 0).bottom?
end

test "a path goes around solid cells" do
  map = empty_map.set(1, 0, 0).define_tile(0, solid: true)
  assert_equal [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]], map.path([0, 0], Vec2.new(2.5, 0.5))
  assert_equal [[0, 0]], map.path([0, 0], [0, 0])
  assert_nil map.path([0, 0], [1, 0])
  assert_nil map.path([0, 0], [9, 9])
  assert_equal [[0, 0], [1, 1]], empty_map.path([0, 0], [1, 1], diagonal: true)
end

test "a map's layer can be changed" do
  assert_settable Tilemap.new(Texture.load("sheet.png"), 24, 24, 2, 2), layer: 7
end
