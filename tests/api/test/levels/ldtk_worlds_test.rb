def tower(level)
  Level.load("maps/tower.ldtk", level)
end

test "load_all picks a depth and a world" do
  names = ->(**filter) { Level.load_all("maps/tower.ldtk", **filter).map(&:name) }
  assert_equal %w[Street Shop Yard], names.call(depth: 0, world: "Town")
  assert_equal [%w[Cellar], %w[Cloud Street], []],
               [names.call(depth: -1), names.call(world: :Dream), names.call(depth: 7)]
  assert_refused("Dreem", "Dream") { names.call(world: "Dreem") }
  assert_refused("no named worlds") { Level.load_all("maps/world.ldtk", world: "Town") }
  assert_equal [-1, "Town"], [tower("Cellar").depth, tower("Cellar").world]
  room = Level.load("maps/room.tmx")
  assert_equal [0, nil, []], [room.depth, room.world, room.neighbors]
end

test "neighbours are the levels that touch, by names that load them" do
  street = tower("Street")
  assert_equal %w[Cellar Shop Yard], street.neighbors
  assert_equal([%w[Cellar], %w[Shop], %w[Yard], []], %i[below east south_east north].map { |it| street.neighbors(it) })
  assert_equal %w[Street], tower("Cellar").neighbors(:above)
  assert_equal "Dream", tower(tower("Cloud").neighbors(:east).first).world
  assert_refused("nort", "north") { street.neighbors(:nort) }
end

test "icons, and hidden or empty layers with no image, keep their cells and draw nothing" do
  cellar = tower("Cellar")
  assert_equal [5, 0], [cellar.layer("Notes").get(1, 0), cellar.layer("Draft").get(0, 0)]
  cellar.layer("Draft").visible = true
  on_draw { cellar.draw }
  step
  assert_pixel :black, 5, 5
  assert_pixel :black, 30, 5
end

test "an IntGrid's colours are drawn on request, or if the level has nothing else" do
  street = tower("Street")
  street.layer("Walls").define_tile(1, solid: false)
  shown = lambda do |&draw|
    on_draw(&draw)
    step
    [5, 30, 71, 72].map { |x| pixel(x, 5).first(3) }
  end
  colors = [[255, 0, 0], [0, 0, 0], [0, 0, 255], [0, 0, 0]]
  assert_equal(colors, shown.call { street.draw })
  assert_equal([[0, 0, 0]] * 4, shown.call { street.draw(int_grids: false) })
  street.layer("Walls").visible = false
  assert_equal(colors, shown.call { street.layer("Walls").draw_colors })
end

test "an entity's tile is fitted to its box as its definition says" do
  shop = tower("Shop")
  fit = shop.object("Fit")
  assert_equal [1, Rect.new(24, 0, 48, 24), Texture.load("sheet.png")], [fit.tile, fit.source_rect, fit.texture]
  assert_equal([nil] * 3, %i[tile texture source_rect].map { |it| shop.object("Icon").draw.send(it) })
  on_draw { shop.draw }
  step
  assert_pixel :black, 5, 20
  on_draw { shop.draw(entities: true) }
  step
  { [5, 11] => :black, [5, 12] => :green, [20, 23] => :blue, [50, 35] => :red, [60, 35] => :black,
    [23, 55] => :red, [95, 55] => :green, [96, 55] => :blue, [9, 75] => :red, [12, 75] => :black,
    [9, 95] => :green, [29, 115] => :green, [30, 115] => :black, [47, 153] => :green }.each do |point, color|
    assert_pixel color, *point
  end
  fit.transform.x += 5
  on_draw { fit.draw }
  step
  assert_pixel :green, 125, 20
end

test "the entities of a y-sorted layer sort among sprites by the bottom of their boxes" do
  Graphics.pixels_per_unit = 1
  shop = tower("Shop")
  shop.layer("Things").y_sort = true
  hero = Sprite.new(Texture.load("blue.png"), Transform2D.new(y: 30, z: 39))
  on_draw { shop.draw(entities: true) && hero.draw }
  step
  assert_pixel :red, 5, 35
  hero.z = 41
  step
  assert_pixel :blue, 5, 35
end
