module Helpers
  def square_at(x, y, **options)
    Area.new(Transform2D.new(x: x, y: y), Rect.new(0, 0, 1, 1), **options)
  end
end

test "an area reads back what it was given" do
  owner = Object.new
  area = square_at(0, 0, offset: [1, 2], scale: 2, tags: :coin, ignore: [:ghost], owner: owner)
  assert_equal [Vec2.new(1, 2), Vec2.new(2, 2)], [area.offset, area.scale]
  assert_equal [[:coin], [:ghost], false], [area.tags, area.ignore, area.solid?]
  assert_same owner, area.owner
  assert area.tag?(:coin)
  assert_raises(FrozenError) { area.tags << :gem }
  assert_includes area.inspect, "tags=[:coin]"
  GMR.destroy(owner)
  assert area.destroyed?
end

test "an area follows a sprite's frame, origin and transform" do
  hero = sprite(:red, x: 10)
  area = Area.new(hero)
  assert_equal [area], Area.at([10.9, 0.9])
  hero.center_origin
  assert_equal [area], Area.at([9.6, -0.4])
  hero.source_rect = Rect.new(0, 0, 12, 6)
  assert_near [9.5, -0.5, 0.5, 0.25], area.world_bounds
  hero.transform = Transform2D.new(y: 50)
  assert_equal [area], Area.at([0.1, 50.1])
  Graphics.pixels_per_unit = 1
  assert_equal [area], Area.at([11, 55])
  area.enabled = false
  hero.transform.origin_x = 12
  assert_near [-12, 50, 12, 6], area.world_bounds
end

test "a tilemap's area is its solid and platform tiles" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 4, 4)
  map.define_tile(0, solid: true)
  map.define_tile(1, platform: true)
  map.set(0, 0, 0)
  map.set(1, 0, 1)
  map.set(2, 0, 2)
  area = Area.new(Transform2D.new(rotation: 90), map)
  assert_same map, area.shape
  assert_equal [true, true, false], ([0.5, 1.5, 2.5].map { |y| area.contains?([-0.5, y]) })
  heard = []
  square_at(-3, 2).on_enter { heard << :enter }.on_exit { heard << :exit }
  step
  map.set(2, 2, 0)
  step
  map.define_tile(0, solid: false)
  step
  assert_equal %i[enter exit], heard
end

test "a collision's normal and depth lead out of the other area" do
  a = square_at(0, 0)
  b = square_at(0.75, 0.1)
  assert_near [[-1, 0], 0.25], a.collision(b).to_a
  assert_near [1, 0], b.collision(a).normal
  b.transform.x = 1
  assert_nil a.collision(b)
  refute a.overlaps?(a)
end

test "queries go by tag, skip what is ignored or disabled, and keep the order of making" do
  player = square_at(0, 0, ignore: :ghost)
  coins = Array.new(3) { |i| square_at(0.3 - (i * 0.1), 0, tags: [:coin]) }
  ghost = square_at(0, 0, tags: [:ghost])
  assert_equal coins, player.overlapping
  assert_equal coins, ghost.overlapping
  assert player.overlaps?(ghost)
  coins[1].enabled = false
  coins[2].destroy
  assert_equal [coins[0]], Area.within(Circle.new(0, 0, 9), tag: :coin)
  assert_empty Area.at([0.5, 0.5], tag: :dragon)
  assert_equal 4, System.stats[:areas]
end

test "a ray leaves the area that it starts in, and hits a surface that it starts on" do
  square_at(0, 0)
  floor = square_at(0, 1)
  assert_same floor, Area.raycast([0.5, 0.5], [0.5, 9]).area
  hit = Area.raycast([0.5, 1], [0.5, 9])
  assert_near [[0.5, 1], [0, -1], 0], [hit.point, hit.normal, hit.distance]
  assert_nil Area.raycast([0.5, 2], [0.5, 9])
  assert_nil Area.raycast([3, 3], [3, 3])
end

test "the mouse finds an area through the current camera" do
  Camera.current = test_camera
  button = square_at(2, 0)
  seen = []
  on_update { seen << [button.hovered?, button.clicked?] }
  step
  click(460, 310)
  step(3)
  assert_equal [false, false], seen.first
  assert_equal 1, seen.count([true, true])
  assert_equal [true, false], seen.last
end

test "Debug.draw_areas outlines areas through the current camera" do
  Camera.current = test_camera
  square_at(0, 0)
  step
  assert_pixel :black, 400, 312
  Debug.draw_areas = true
  step
  assert_equal 255, [399, 400].map { |x| pixel(x, 312)[1] }.max
  assert_pixel :black, 412, 312
end

test "an area's settings can be changed" do
  area = Area.new(Transform2D.new, Rect.new(0, 0, 1, 1))
  assert_settable area, transform: Transform2D.new(x: 5), owner: "someone", solid: true, one_way: true
  assert_equal [area], Area.at([5.5, 0.5])
  assert_settable area, enabled: false
  assert_empty Area.at([5.5, 0.5])
end
