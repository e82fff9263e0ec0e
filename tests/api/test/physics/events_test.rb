module Helpers
  def disc_at(x, **options)
    Area.new(Transform2D.new(x: x), Circle.new(0, 0, 1), **options)
  end

  def record_events(area, tag = nil)
    heard = []
    area.on_enter(tag) { heard << :enter }.on_exit(tag) { heard << :exit }
    heard
  end
end

test "enter, stay and exit come with the other area and the collision" do
  a = disc_at(0)
  b = disc_at(1.5)
  heard = []
  %i[on_enter on_stay on_exit].each do |event|
    b.send(event) { |other, hit| heard << [event, other.equal?(a), hit&.normal&.x, hit&.depth] }
  end
  step(2)
  a.transform.x = -9
  step(2)
  touch = [true, 1, 0.5]
  assert_equal [[:on_enter, *touch], [:on_stay, *touch], [:on_stay, *touch],
                [:on_exit, true, nil, nil]], heard
end

test "a block gets only the arguments that it takes" do
  coin = disc_at(0, tags: :coin)
  seen = []
  disc_at(0).on_enter(&->(other) { seen << other }).on_enter(:coin, &:destroy)
  step
  assert_equal [coin], seen
  assert coin.destroyed?
end

test "both areas hear of a meeting that destroys one, and the other gets one exit" do
  bullet = disc_at(0)
  from_bullet = record_events(bullet)
  bullet.on_enter { bullet.destroy }
  first, second = Array.new(2) { record_events(disc_at(0, tags: :enemy, ignore: :enemy)) }
  step
  GC.start
  step(3)
  assert_equal [[:enter], %i[enter exit], []], [from_bullet, first, second]
end

test "an area that nothing refers to still collides, and is freed once destroyed" do
  heard = record_events(disc_at(0))
  disc_at(1, tags: :coin)
  GC.start
  step
  Area.at([1.5, 0]).each(&:destroy)
  GC.start
  step(2)
  GC.start
  assert_equal %i[enter exit], heard
  assert_equal 1, System.stats[:transforms]
end

test "a change of tags, or of enabled, is an exit or an enter" do
  heard = record_events(disc_at(0), :coin)
  other = disc_at(1)
  [%i[tags= coin], [:enabled=, false], [:enabled=, true], [:tags=, []]].each do |change|
    step
    other.send(*change)
  end
  step
  assert_equal %i[enter exit enter exit], heard
end

test "callbacks may make, move, reparent and destroy anything" do
  level = Transform2D.new
  areas = Array.new(6) { |i| disc_at(i * 0.1) }
  made = 0
  areas.each do |area|
    area.on_enter do |other|
      other.transform.parent = level
      level.rotation += 40
      made += 1
      disc_at(0).on_stay(&:destroy)
      Area.at([0, 0]).first.destroy
    end
  end
  step(3)
  assert made > 0
  assert_equal System.stats[:areas], Area.within(Circle.new(0, 0, 50)).size
end

test "a paused scene's areas are in no query, and take up where they left off" do
  level = Scene.new
  heard = nil
  test = self
  level.define_singleton_method(:init) do
    heard = test.record_events(test.disc_at(0), :coin)
    test.disc_at(1, tags: :coin)
  end
  visitor = record_events(disc_at(1), :coin)
  SceneManager.load(level)
  step
  SceneManager.push(Scene.new)
  step
  assert_empty Area.at([1, 0], tag: :coin)
  SceneManager.pop
  step
  assert_equal [[:enter], %i[enter exit enter]], [heard, visitor]
  SceneManager.load(Scene.new)
  assert_equal 1, System.stats[:areas]
end
